#pragma once
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace setsift {

/// A result table, stored by column, as a data frame is. NaN and empty text are missing.
class Table {
public:
    using Numbers = std::vector<double>;
    using Integers = std::vector<std::int64_t>;
    using Texts = std::vector<std::string>;
    using Values = std::variant<Texts, Numbers, Integers>;
    using Cell = std::variant<std::string_view, double, std::size_t>;
    struct Column {
        std::string name;
        Values values;
    };

    Table() = default;
    /// Empty columns. Each takes the type of its first cell.
    Table(std::initializer_list<std::string_view> names);

    void add_column(std::string name, Values values);
    void add_row(std::initializer_list<Cell> cells);
    /// Adds the rows of a table with the same columns. A table without rows takes on the other's columns.
    void append(const Table& more);

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t row_count() const;
    bool has(std::string_view name) const;
    /// These throw std::out_of_range for an unknown column. `numbers` also converts a column of integers.
    const Column& column(std::string_view name) const;
    Numbers numbers(std::string_view name) const;
    const Texts& texts(std::string_view name) const;

private:
    std::vector<Column> columns_;
};

}  // namespace setsift
