#include "support/memory.hpp"

#include <sys/mman.h>

#include <cstdint>

#include "setsift/data.hpp"

namespace setsift {

void prefer_large_pages(void* start, std::size_t bytes) {
    constexpr std::size_t page = std::size_t{2} << 20;
    const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % page;
    if (bytes >= skipped + page)
        madvise(static_cast<char*>(start) + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
}

std::vector<double> blank_values(std::size_t count) {
    std::vector<double> values;
    reserve_large(values, count);
    values.resize(count);
    return values;
}

}  // namespace setsift
