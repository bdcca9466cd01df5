#pragma once
#include <span>
#include <vector>

#include "kernels/vectors.hpp"

namespace setsift {

using Numbers = std::vector<double>;
using NumberSpan = std::span<const double>;

constexpr double square(double x) {
    return x * x;
}
template <class Count>
constexpr double real(Count count) {
    return static_cast<double>(count);
}

/// Halves go to even. Exact below 2^51, and needs no call or instruction beyond the baseline.
constexpr double nearest_whole(double x) {
    return (x + 0x1.8p52) - 0x1.8p52;
}

double sum(NumberSpan values);
using kernels::add_scaled;
using kernels::dot;
using kernels::extent_of;
double mean(NumberSpan values);
/// Divided by count - 1, and 0 for a single value.
double variance(NumberSpan values);
double standard_deviation(NumberSpan values);

/// The value of this rank, from 0. Reorders `values` so that it stands there, with nothing larger before it.
double select(std::span<double> values, std::size_t rank);
/// Interpolated linearly at position (count - 1) * share, which is R's default.
double sorted_quantile(NumberSpan sorted, double share);
double quantile(Numbers values, double share);
/// Reorders `values`.
double median_in_place(std::span<double> values);
inline double median(Numbers values) {
    return median_in_place(values);
}

/// From 1, with ties given their mean rank.
Numbers mean_ranks(NumberSpan values);
/// NaN if either side is constant.
double pearson(NumberSpan a, NumberSpan b);
double spearman(NumberSpan a, NumberSpan b);

Numbers benjamini_hochberg(NumberSpan p_values);
Numbers holm_adjusted(NumberSpan p_values);

}  // namespace setsift
