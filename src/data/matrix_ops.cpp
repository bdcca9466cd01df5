#include "data/matrix_ops.hpp"

#include "support/memory.hpp"

namespace setsift {

void keep_columns(Matrix& matrix, const Indices& columns) {
    if (columns == first_indices(matrix.columns.size())) return;
    std::vector<double> kept(columns.size());
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i) kept[i] = matrix.row(row)[columns[i]];
        std::ranges::copy(kept, matrix.values.data() + row * columns.size());
    }
    matrix.columns = pick(matrix.columns, columns);
    matrix.values.resize(matrix.rows.size() * columns.size());
}

void keep_rows(Matrix& matrix, const Indices& rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] != i) std::ranges::copy(matrix.row(rows[i]), matrix.row(i).begin());
    }
    matrix.rows = pick(matrix.rows, rows);
    matrix.values.resize(rows.size() * matrix.columns.size());
}

Matrix with_columns(const Matrix& matrix, const Indices& columns) {
    Matrix result{matrix.rows, pick(matrix.columns, columns), {}};
    reserve_large(result.values, matrix.rows.size() * columns.size());
    std::vector<double> kept(columns.size());
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        std::ranges::transform(columns, kept.begin(), [from = matrix.row(row)](std::size_t i) { return from[i]; });
        result.values.insert(result.values.end(), kept.begin(), kept.end());
    }

    return result;
}

std::vector<std::vector<double>> some_columns(const Matrix& matrix, std::size_t first, std::size_t count) {
    std::vector columns(std::min(count, matrix.columns.size() - first), std::vector<double>(matrix.rows.size()));
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i) columns[i][row] = matrix.row(row)[first + i];
    }
    return columns;
}

Matrix transposed(const Matrix& matrix) {
    return {
        matrix.columns, matrix.rows,
        copy_strided(matrix.values.data(), matrix.columns.size(), matrix.rows.size(), 1, std::ssize(matrix.columns))};
}

Table as_table(const Matrix& matrix, std::string corner) {
    Table table;
    table.add_column(std::move(corner), matrix.rows);
    for (std::size_t next = 0; next < matrix.columns.size();) {
        for (auto& values : some_columns(matrix, next, 16)) table.add_column(matrix.columns[next++], std::move(values));
    }
    return table;
}

}  // namespace setsift
