#include "support/random.hpp"

#include <algorithm>

namespace setsift {

// Philox4x32-10 (Salmon et al. 2011).
void Random::refill() {
    for (std::size_t at = 0; at < buffer_.size(); at += 4) {
        std::array block{counter_++, purpose_, static_cast<std::uint32_t>(item_),
                         static_cast<std::uint32_t>(item_ >> 32)};
        std::array key{static_cast<std::uint32_t>(seed_), static_cast<std::uint32_t>(seed_ >> 32)};
        for (int round = 0; round < 10; ++round) {
            const std::uint64_t first = std::uint64_t{0xD2511F53} * block[0];
            const std::uint64_t second = std::uint64_t{0xCD9E8D57} * block[2];
            block = {static_cast<std::uint32_t>(second >> 32) ^ block[1] ^ key[0], static_cast<std::uint32_t>(second),
                     static_cast<std::uint32_t>(first >> 32) ^ block[3] ^ key[1], static_cast<std::uint32_t>(first)};
            key = {key[0] + 0x9E3779B9, key[1] + 0xBB67AE85};
        }
        std::ranges::copy(block, buffer_.data() + at);
    }
    used_ = 0;
}

}  // namespace setsift
