#pragma once
#include "setsift/data.hpp"
#include "support/order.hpp"
#include "support/runner.hpp"

namespace setsift {

/// For each of the rising `genes`, the number of other genes whose correlation with it exceeds 0.5 in magnitude.
Indices connectivity(const Matrix& values, const Indices& genes, const Runner& runner);

}  // namespace setsift
