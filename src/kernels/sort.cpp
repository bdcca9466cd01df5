#include "kernels/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace setsift::kernels {

namespace {

const hwy::Sorter& sorter() {
    thread_local const hwy::Sorter own;  // It holds scratch space.
    return own;
}

}  // namespace

void sort_indices(std::span<std::uint32_t> indices) {
    sorter()(indices.data(), indices.size(), hwy::SortAscending());
}

// Each key is a value's leading bits and then its position, so keys are unique and the order is the same on any
// machine.
Indices sorted_order(std::span<const double> values, bool falling) {
    const std::uint64_t position_mask = std::bit_ceil(values.size()) - 1;
    const auto value_at = [&](std::size_t i) { return (falling ? -values[i] : values[i]) + 0.0; };
    std::vector<std::uint64_t> keys(values.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto bits = std::bit_cast<std::int64_t>(value_at(i));
        keys[i] = (static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN)) & ~position_mask) | i;
    }
    sorter()(keys.data(), keys.size(), hwy::SortAscending());
    Indices order(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<std::uint32_t>(keys[i] & position_mask);
    const auto less = [&](std::uint32_t a, std::uint32_t b) { return value_at(a) < value_at(b); };
    for (std::size_t first = 0, last = 0; first < keys.size(); first = last) {
        for (last = first + 1; last < keys.size() && (keys[last] ^ keys[first]) <= position_mask;) ++last;
        const auto run = std::span(order).subspan(first, last - first);
        if (run.size() > 1 && !std::ranges::is_sorted(run, less)) std::ranges::stable_sort(run, less);
    }
    return order;
}

}  // namespace setsift::kernels
