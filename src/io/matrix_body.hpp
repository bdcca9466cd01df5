#pragma once
#include "io/delimited.hpp"

namespace setsift {

/// What each cell of a matrix's rows is for.
struct MatrixLayout {
    enum class Role : std::uint8_t { identifier, value, other_name, ignored };
    Row header;  ///< A name for every cell.
    std::vector<Role> roles;
    std::optional<std::size_t> declared_rows;
    std::string_view end_marker;  ///< A first cell that ends the table.
    bool allows_infinity = false;
};

/// Reads the rows below a header. Every matrix format ends here.
Expression read_matrix_body(RowReader& reader, const MatrixLayout& layout);

/// A count from a header line, refused if it is past `limit`.
std::size_t declared_count(const TextFile& file, std::string_view cell, std::string_view what, std::size_t limit);

}  // namespace setsift
