#pragma once
#include "stats/summary.hpp"
#include "support/random.hpp"
#include "support/runner.hpp"

namespace setsift {

struct TailEstimate {
    double log_p = 0;
    double variance = 0;    ///< Of `log_p`.
    bool is_bound = false;  ///< The run ended short of the score, so the probability is below this.
};

/// For each of the rising `peaks`, the chance that the walk of a random set of `size` genes peaks at least that high
/// and, if `two_sided`, higher than its trough is deep. `scores` fall, and their magnitudes are the steps.
std::vector<TailEstimate> multilevel_tail(std::span<const float> scores, std::size_t size, NumberSpan peaks,
                                          bool two_sided, Random random, const Runner& runner);

}  // namespace setsift
