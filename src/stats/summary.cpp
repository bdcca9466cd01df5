#include "stats/summary.hpp"

#include <array>
#include <cmath>

#include "kernels/sort.hpp"

namespace setsift {
namespace {

/// Four running sums in a fixed order, which the compiler can keep in vectors.
template <class Term>
double sum_of(std::size_t count, Term term) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        for (std::size_t k = 0; k < 4; ++k) sums[k] += term(i + k);
    }
    for (; i < count; ++i) sums[0] += term(i);
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

}  // namespace

// Quickselect with a partition that does not branch on the data, which would otherwise be all mispredictions.
double select(std::span<double> values, std::size_t rank) {
    for (int round = 0; round < 24 && values.size() > 4; ++round) {
        const double a = values.front();
        const double b = values[values.size() / 2];
        const double pivot = std::max(std::min(a, b), std::min(std::max(a, b), values.back()));
        std::size_t below = 0;
        for (double& slot : values) {
            const double value = slot;
            slot = values[below];
            values[below] = value;
            below += static_cast<std::size_t>(value < pivot);
        }
        if (below == 0) break;  // Ties.
        values = rank < below ? values.first(below) : values.subspan(below);
        rank -= rank < below ? 0 : below;
    }
    std::nth_element(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(rank), values.end());
    return values[rank];
}

double sum(NumberSpan values) {
    return sum_of(values.size(), [&](std::size_t i) { return values[i]; });
}

double mean(NumberSpan values) {
    return sum(values) / real(values.size());
}

double variance(NumberSpan values) {
    if (values.size() < 2) return 0;
    const double centre = mean(values);
    return sum_of(values.size(), [&](std::size_t i) { return square(values[i] - centre); }) / real(values.size() - 1);
}

double standard_deviation(NumberSpan values) {
    return std::sqrt(variance(values));
}

double sorted_quantile(NumberSpan sorted, double share) {
    const double position = real(sorted.size() - 1) * share;
    const auto below = static_cast<std::size_t>(position);
    const double fraction = position - real(below);
    if (fraction == 0 || sorted[below] == sorted[below + 1]) return sorted[below];
    return (1 - fraction) * sorted[below] + fraction * sorted[below + 1];
}

double quantile(Numbers values, double share) {
    const auto below = static_cast<std::size_t>(real(values.size() - 1) * share);
    if (below + 1 < values.size()) select(values, below + 1);
    std::swap(values[below], *std::ranges::max_element(std::span(values).first(std::min(below + 1, values.size()))));
    return sorted_quantile(values, share);
}

double median_in_place(std::span<double> values) {
    const std::size_t half = values.size() / 2;
    select(values, half);
    return values.size() % 2 == 1 ? values[half] : (std::ranges::max(values.first(half)) + values[half]) / 2;
}

Numbers mean_ranks(NumberSpan values) {
    const Indices order = kernels::sorted_order(values);
    Numbers ranks(values.size());
    const auto value = [&](std::size_t i) { return values[order[i]]; };
    for_each_run(order.size(), value, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) ranks[order[i]] = real(first + last + 1) / 2;
    });

    return ranks;
}

double pearson(NumberSpan a, NumberSpan b) {
    const double mean_a = mean(a);
    const double mean_b = mean(b);
    const double cross = sum_of(a.size(), [&](std::size_t i) { return (a[i] - mean_a) * (b[i] - mean_b); });
    const double scale = std::sqrt(variance(a) * variance(b)) * real(a.size() - 1);
    return scale > 0 ? cross / scale : std::nan("");
}

double spearman(NumberSpan a, NumberSpan b) {
    return pearson(mean_ranks(a), mean_ranks(b));
}

Numbers holm_adjusted(NumberSpan p_values) {
    Numbers adjusted(p_values.size());
    double most = 0;
    double left = real(p_values.size());
    for (const std::uint32_t i : kernels::sorted_order(p_values))
        adjusted[i] = most = std::clamp(p_values[i] * left--, most, 1.0);
    return adjusted;
}

Numbers benjamini_hochberg(NumberSpan p_values) {
    const Indices order = kernels::sorted_order(p_values);
    Numbers adjusted(order.size());
    double least = 1;
    for (std::size_t rank = order.size(); rank > 0; --rank) {
        least = std::min(least, p_values[order[rank - 1]] * real(order.size()) / real(rank));
        adjusted[order[rank - 1]] = least;
    }
    return adjusted;
}

}  // namespace setsift
