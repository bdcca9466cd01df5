#pragma once
#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <numeric>
#include <vector>

namespace setsift {

/// Positions of genes, samples or sets.
using Indices = std::vector<std::uint32_t>;

inline Indices first_indices(std::size_t count) {
    Indices indices(count);
    std::iota(indices.begin(), indices.end(), 0U);
    return indices;
}

/// The positions 0..count-1 in the order of `key(position)`; equal keys keep their order.
template <class Key>
Indices order_by(std::size_t count, Key key) {
    Indices order = first_indices(count);
    const auto less = [&](std::uint32_t a, std::uint32_t b) { return key(a) < key(b); };
    if (!std::is_sorted(order.begin(), order.end(), less)) std::stable_sort(order.begin(), order.end(), less);
    return order;
}

template <class Values>
Indices ascending_order(const Values& values) {
    return order_by(std::size(values), [&](std::size_t i) -> decltype(auto) { return values[i]; });
}

/// Calls `visit(first, last)` for each run of positions among 0..count-1 that have the same `key(position)`.
template <class Key, class Visit>
void for_each_run(std::size_t count, Key key, Visit visit) {
    for (std::size_t first = 0, last = 0; first < count; first = last) {
        for (last = first + 1; last < count && key(last) == key(first);) ++last;
        visit(first, last);
    }
}

template <class Keep>
Indices indices_where(std::size_t count, Keep keep) {
    Indices kept;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (keep(i)) kept.push_back(i);
    }
    return kept;
}

template <class Values, class Positions>
auto pick(const Values& values, const Positions& positions) {
    std::vector<std::iter_value_t<decltype(std::begin(values))>> picked;
    picked.reserve(std::size(positions));
    for (const auto i : positions) picked.push_back(values[i]);
    return picked;
}

template <class T>
std::vector<T> sorted_distinct(std::vector<T> values) {
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

/// Whether the value at `position` of sorted `values` is there more than once.
template <class Values, class Key = std::identity>
bool is_repeated(const Values& values, std::size_t position, Key key = {}) {
    const auto same = [&](std::size_t other) {
        return other < values.size() && std::invoke(key, values[other]) == std::invoke(key, values[position]);
    };
    return same(position - 1) || same(position + 1);
}

/// The position of `value` in sorted `values`, or their size.
template <class T, class Key>
std::uint32_t sorted_position(const std::vector<T>& values, const Key& value) {
    const auto found = std::lower_bound(values.begin(), values.end(), value);
    return static_cast<std::uint32_t>((found != values.end() && *found == value ? found : values.end()) -
                                      values.begin());
}

}  // namespace setsift
