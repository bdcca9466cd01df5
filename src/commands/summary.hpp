#pragma once
#include <span>

#include "setsift/rank.hpp"

namespace setsift {

/// Each method's first sets, as aligned lines for a terminal.
std::string summarise_sets(std::span<const MethodResult> methods);

/// The first `rows` of a table, aligned, with three significant digits.
std::string summarise_table(const Table& table, std::size_t rows);

}  // namespace setsift
