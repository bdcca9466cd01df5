#pragma once
#include <cstddef>

namespace setsift {

/// The p-value of a harmonic mean of `count` p-values, given the mean of their reciprocals. The harmonic mean itself is
/// too small. This is its tail for independent p-values, which dependence changes little (Wilson 2019): exact for up to
/// three, and by Landau's limit law for more.
double harmonic_mean_p(double mean_reciprocal, std::size_t count);

}  // namespace setsift
