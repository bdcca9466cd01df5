#include "support/random.hpp"

#define R123_USE_SSE 0
#include <Random123/philox.h>

#include <algorithm>

namespace setsift {

void Random::refill() {
    using Philox = r123::Philox4x32;
    const Philox::key_type key{{static_cast<std::uint32_t>(seed_), static_cast<std::uint32_t>(seed_ >> 32)}};
    for (std::size_t at = 0; at < buffer_.size(); at += 4) {
        const Philox::ctr_type counter{
            {counter_++, purpose_, static_cast<std::uint32_t>(item_), static_cast<std::uint32_t>(item_ >> 32)}};
        std::copy_n(Philox()(counter, key).data(), 4, buffer_.data() + at);
    }
    used_ = 0;
}

}  // namespace setsift
