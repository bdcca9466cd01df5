#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// weight * chi-square(df). A negative df takes such a term away, by dividing the moment generating function.
struct ChiSquare {
    double weight;
    double df;
};

/// P(sum of weight * chi-square(1) + sum of `groups` > threshold), for a threshold of 0 or more. The relative error is
/// near 1e-8 for any probability down to `least_p`. A group costs as much as a hundred weights.
double quadratic_form_upper(NumberSpan weights, double threshold = 0, std::span<const ChiSquare> groups = {});

/// The argument of the moment generating function around which that probability is decided, or 0 if it is trivial.
double quadratic_form_saddle(NumberSpan weights, double threshold, std::span<const ChiSquare> groups);

}  // namespace setsift
