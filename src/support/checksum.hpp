#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace setsift {

/// XXH128 of a stream of bytes, as `xxh128sum` prints it.
class Checksum {
public:
    Checksum();
    void add(std::string_view bytes);
    std::string hex() const;

private:
    std::shared_ptr<XXH3_state_s> state_;
};

/// XXH3, which is the same on every platform.
std::uint64_t hash64(std::string_view bytes);

}  // namespace setsift
