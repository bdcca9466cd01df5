#pragma once
#include "io/delimited.hpp"

namespace setsift {

/// How one file writes its numbers.
class NumberFormat {
public:
    /// Settles the decimal mark from some rows, or refuses a file in which it is ambiguous. The first cell is a name.
    NumberFormat(RowReader& reader, std::span<const Row> rows);

    /// NaN if the cell is missing; nothing if it is not a number.
    std::optional<double> parse(std::string_view cell) const;
    /// What to tell the user about a cell that `parse` turned down.
    std::string advice(std::string_view cell) const;
    bool uses_point() const { return mark_ == '.'; }

private:
    char mark_ = '.';
    bool grouped_ = false;  ///< The other mark separates thousands.
};

/// Whether the cell is a number under either decimal mark.
bool looks_numeric(std::string_view cell);

}  // namespace setsift
