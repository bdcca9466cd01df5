#pragma once
#include "io/delimited.hpp"

// What a column holds, judged by its name and the first rows.
namespace setsift {

/// Columns that describe the gene even though they may hold numbers.
bool is_annotation_name(std::string_view name);

struct CellKinds {
    std::size_t numbers = 0;
    std::size_t texts = 0;
};

CellKinds kinds_in_column(std::span<const Row> rows, std::size_t column);
bool is_text_column(std::span<const Row> rows, std::size_t column);

/// Whether the first column only numbers the rows.
bool has_row_numbers(const Row& header, std::span<const Row> rows);

}  // namespace setsift
