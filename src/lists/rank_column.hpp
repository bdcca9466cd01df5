#pragma once
#include "setsift/context.hpp"
#include "setsift/data.hpp"

namespace setsift {

/// One finite score, or NaN, for each row of a table of differential expression. The column's name says what it is.
Matrix ranking_column(const Expression& table, const std::string& asked, Log& log);

}  // namespace setsift
