#pragma once
#include "setsift/data.hpp"
#include "setsift/table.hpp"
#include "support/order.hpp"

namespace setsift {

/// Keeps distinct `columns`, in the order given, without a second copy of the matrix.
void keep_columns(Matrix& matrix, const Indices& columns);
/// Keeps rising `rows`, likewise.
void keep_rows(Matrix& matrix, const Indices& rows);
Matrix with_columns(const Matrix& matrix, const Indices& columns);
/// Up to `count` columns from `first`, each as one array.
std::vector<std::vector<double>> some_columns(const Matrix& matrix, std::size_t first, std::size_t count);
Matrix transposed(const Matrix& matrix);
/// The row names under `corner`, then a column for each of the matrix's.
Table as_table(const Matrix& matrix, std::string corner);

}  // namespace setsift
