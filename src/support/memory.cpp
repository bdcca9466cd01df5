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

bool has_room_for(std::size_t bytes) {
    void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

std::vector<double> blank_values(std::size_t count) {
    std::vector<double> values;
    reserve_large(values, count);
    values.resize(count);
    return values;
}

}  // namespace setsift
