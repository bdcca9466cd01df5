#pragma once
#include "kernels/rows.hpp"
#include "stats/summary.hpp"

namespace setsift {

/// The unit weights of the rows along which the columns vary most: the leading left singular vector, signed so that the
/// weights sum to at least 0. If all rows are 0, the weights are equal.
Numbers leading_direction(const kernels::ChosenRows& rows);

}  // namespace setsift
