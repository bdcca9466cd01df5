#include "kernels/sort.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace setsift::kernels {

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
    thread_local const hwy::Sorter sorter;  // It holds scratch space.
    sorter(keys.data(), keys.size(), hwy::SortAscending());
    Indices order(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<std::uint32_t>(keys[i] & position_mask);
    const auto less = [&](std::uint32_t a, std::uint32_t b) { return value_at(a) < value_at(b); };
    const auto leading_bits = [&](std::size_t i) { return keys[i] & ~position_mask; };
    for_each_run(keys.size(), leading_bits, [&](std::size_t first, std::size_t last) {
        const auto run = std::span(order).subspan(first, last - first);
        if (run.size() > 1 && !std::ranges::is_sorted(run, less)) std::ranges::stable_sort(run, less);
    });

    return order;
}

Indices sorted_order(std::span<const std::string> names) {
    if (std::ranges::is_sorted(names)) return first_indices(names.size());
    const auto first_bytes = [](std::string_view name) {
        double number = 0;
        for (std::size_t i = 0; i < 6; ++i)
            number = 256 * number + (i < name.size() ? static_cast<unsigned char>(name[i]) : 0);
        return number;
    };
    std::vector<double> starts(names.size());
    std::ranges::transform(names, starts.begin(), first_bytes);
    Indices order = sorted_order(starts);
    for_each_run(
        order.size(), [&](std::size_t i) { return starts[order[i]]; },
        [&](std::size_t first, std::size_t last) {
            std::ranges::sort(std::span(order).subspan(first, last - first), {},
                              [&](std::uint32_t i) { return std::pair(std::string_view(names[i]), i); });
        });
    return order;
}

}  // namespace setsift::kernels
