#pragma once
#include "kernels/lanes.hpp"

namespace setsift::kernels {

/// log(w1 f1(x) / w0 f0(x)) = a x^2 + b x + c
struct LogOdds {
    double a;
    double b;
    double c;
};

/// Sums over samples, with p the posterior of component 1.
struct PosteriorSums {
    double p;
    double px;
    double pxx;
    double log_gain;  ///< log(1 + odds), which turns component 0's log density into the mixture's.
};

/// The E step of a two-Gaussian mixture, for the first `count` entries of `values`.
void sum_posteriors(std::span<const DoubleLanes> values, std::size_t count, LogOdds odds, PosteriorSums& sums);

}  // namespace setsift::kernels
