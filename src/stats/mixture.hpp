#pragma once
#include "setsift/simulate.hpp"
#include "stats/summary.hpp"

namespace setsift {

struct MixtureFit {
    Mixture mixture;
    double loglik;
};

/// The most likely of four EM runs. Each standard deviation is held to at least 5% of the values', so that a spike on a
/// detection floor is not a perfect class. Constant values give one component, and a likelihood of NaN.
MixtureFit fit_mixture(NumberSpan values);

}  // namespace setsift
