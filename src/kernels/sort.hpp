#pragma once
#include <span>
#include <string>

#include "support/order.hpp"

namespace setsift::kernels {

/// The positions of values that are not NaN, by rising or falling value. Equal values keep their order.
Indices sorted_order(std::span<const double> values, bool falling = false);

/// In byte order.
Indices sorted_order(std::span<const std::string> names);

}  // namespace setsift::kernels
