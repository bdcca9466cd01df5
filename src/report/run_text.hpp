#pragma once
#include "setsift/command.hpp"
#include "stats/summary.hpp"

// A run's tables, options and facts, as a report's text needs them.
namespace setsift {

/// A cell as a reader would write it.
std::string text_at(const Table::Column& column, std::size_t row);

/// Rows of a table, chosen by their text or number in some columns.
class Rows {
public:
    explicit Rows(const Table& table) : table_(&table), rows_(first_indices(table.row_count())) {}

    Rows where(std::string_view column, std::string_view value) const;
    Rows first(std::size_t count) const;
    /// The distinct values, as text, in order of appearance.
    std::vector<std::string> levels(std::string_view column) const;
    std::vector<std::string> texts(std::string_view column) const;
    Numbers numbers(std::string_view column) const;
    std::size_t size() const { return rows_.size(); }

private:
    const Table* table_;
    Indices rows_;
};

/// An option's values as the run resolved them, or empty.
std::string option_of(const Output& run, std::string_view name);
std::string fact_of(const Output& run, std::string_view name);
std::string percent(double share);
/// "a, b and c"
std::string in_words(std::span<const std::string> items);

}  // namespace setsift
