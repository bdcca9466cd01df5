#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// The two-sided p-value of Wilcoxon's signed-rank test, as R's wilcox.test gives it: exact for under 50 differences
/// without ties or zeros, and otherwise normal, corrected for ties and continuity. 1 if every difference is 0.
double wilcoxon_signed_rank(NumberSpan differences);

/// The chance that a random case scores above a random reference, with ties counting half. NaN if a class is absent.
double area_under_curve(NumberSpan scores, NumberSpan labels);

}  // namespace setsift
