#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// P(sum of weight * chi-square(1) > threshold), for a threshold of 0 or more. The relative error is near 1e-8 for any
/// probability down to `least_p`.
double quadratic_form_upper(NumberSpan weights, double threshold = 0);

}  // namespace setsift
