#pragma once
#include <optional>

#include "setsift/data.hpp"
#include "stats/summary.hpp"

namespace setsift {

/// In C4.5's comparisons, one number exceeds another only by more than this.
inline constexpr double tree_slack = 1e-6;

struct Split {
    std::size_t feature;
    double threshold;
};

/// C4.5's choice among the features for these samples: the best gain ratio among those of at least average gain, after
/// the correction for the number of possible cuts. Nothing if no cut gains.
std::optional<Split> best_split(const Matrix& features, NumberSpan labels, Members samples);

}  // namespace setsift
