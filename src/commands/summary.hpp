#pragma once
#include <span>

#include "setsift/rank.hpp"

namespace setsift {

/// Each method's first sets, as aligned lines for a terminal.
std::string summarise_sets(std::span<const MethodResult> methods);

/// The first `rows` of the named columns, aligned, with three significant digits. A column without values is left out.
std::string summarise_table(const Table& table, std::size_t rows, std::initializer_list<std::string_view> names);

}  // namespace setsift
