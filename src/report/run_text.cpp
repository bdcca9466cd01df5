#include "report/run_text.hpp"

#include <cmath>

#include "report/svg.hpp"
#include "support/name_index.hpp"
#include "support/text.hpp"

namespace setsift {

std::string text_at(const Table::Column& column, std::size_t row) {
    if (const auto* texts = std::get_if<Table::Texts>(&column.values)) return (*texts)[row];
    if (const auto* numbers = std::get_if<Table::Numbers>(&column.values))
        return std::isnan((*numbers)[row]) ? "" : readable((*numbers)[row]);
    return std::to_string(std::get<Table::Integers>(column.values)[row]);
}

Rows Rows::where(std::string_view column, std::string_view value) const {
    const Table::Column& own = table_->column(column);
    const auto* texts = std::get_if<Table::Texts>(&own.values);
    Rows chosen = *this;
    std::erase_if(chosen.rows_, [&](std::size_t row) {
        return texts != nullptr ? (*texts)[row] != value : text_at(own, row) != value;
    });
    return chosen;
}

Rows Rows::first(std::size_t count) const {
    Rows chosen = *this;
    chosen.rows_.resize(std::min(count, size()));
    return chosen;
}

std::vector<std::string> Rows::texts(std::string_view column) const {
    const Table::Column& own = table_->column(column);
    std::vector<std::string> values;
    for (const std::uint32_t row : rows_) values.push_back(text_at(own, row));
    return values;
}

std::vector<std::string> Rows::levels(std::string_view column) const {
    const std::vector<std::string> values = texts(column);
    const NameIndex index(values);
    return {index.names().begin(), index.names().end()};
}

Numbers Rows::numbers(std::string_view column) const {
    return pick(table_->numbers(column), rows_);
}

std::string option_of(const Output& run, std::string_view name) {
    const auto found = run.options.find(name);
    return found == run.options.end() ? "" : in_words(found->second);
}

std::string fact_of(const Output& run, std::string_view name) {
    const auto found = run.facts.find(name);
    return found == run.facts.end() ? "" : found->second;
}

std::string percent(double share) {
    return share > 0 && share < 0.095 ? fmt::format("{:.2g}%", 100 * share) : fmt::format("{:.0f}%", 100 * share);
}

std::string in_words(std::span<const std::string> items) {
    return items.size() < 2 ? join(items, "")
                            : fmt::format("{} and {}", join(items.first(items.size() - 1), ", "), items.back());
}

}  // namespace setsift
