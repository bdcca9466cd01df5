#pragma once
#include <cstddef>
#include <vector>

namespace setsift {

/// Advice for memory that is about to be filled. Faulting in a matrix by small pages costs more than the quick tests
/// do.
void prefer_large_pages(void* start, std::size_t bytes);

/// Whether the process's limits leave this much. It is for libraries that would crash, and not throw, without it.
bool has_room_for(std::size_t bytes);

template <class T>
void reserve_large(std::vector<T>& values, std::size_t count) {
    values.reserve(count);
    prefer_large_pages(values.data(), count * sizeof(T));
}

}  // namespace setsift
