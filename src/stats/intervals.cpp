#include "stats/intervals.hpp"

#include <algorithm>
#include <cmath>

#include "stats/distributions.hpp"
#include "stats/summary.hpp"

namespace setsift {

Interval wilson_interval(double share, double count, double df) {
    const double z = df > 1e6 ? normal_upper_quantile(0.025) : student_upper_quantile(0.025, df);
    const double added = square(z) / count;
    const double half = std::sqrt(added * (share * (1 - share) + added / 4));
    return {share == 0 ? 0 : (share + added / 2 - half) / (1 + added),
            share == 1 ? 1 : (share + added / 2 + half) / (1 + added)};
}

void GroupedMean::Moments::add(double value) {
    ++count;
    sum += value;
    squares += square(value);
}

void GroupedMean::add(double value) {
    values_.add(value);
    current_.add(value);
}

void GroupedMean::end_group() {
    if (current_.count > 0) groups_.add(current_.sum / real(current_.count));
    current_ = {};
}

double GroupedMean::mean() const {
    return count() == 0 ? std::nan("") : values_.sum / real(count());
}

double GroupedMean::df() const {
    return real(units().count) - 1;
}

double GroupedMean::squared_error() const {
    const double n = real(units().count);
    return n < 2 ? std::nan("") : std::max(0.0, units().squares - square(units().sum) / n) / (n * (n - 1));
}

Interval GroupedMean::interval() const {
    const double half = df() < 1 ? std::nan("") : student_upper_quantile(0.025, df()) * std::sqrt(squared_error());
    return {mean() - half, mean() + half};
}

Interval GroupedMean::share_interval() const {
    if (df() < 1) return interval();
    const double share = mean();
    const bool binary = values_.sum == values_.squares;
    const double trials = squared_error() > 1e-18 ? share * (1 - share) / squared_error() : real(units().count);
    return wilson_interval(share, binary ? std::min(trials, real(count())) : trials, df());
}

}  // namespace setsift
