#pragma once
#include <span>

#include "support/order.hpp"

namespace setsift::kernels {

/// The positions of values that are not NaN, by rising or falling value. Equal values keep their order.
Indices sorted_order(std::span<const double> values, bool falling = false);

void sort_indices(std::span<std::uint32_t> indices);

}  // namespace setsift::kernels
