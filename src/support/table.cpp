#include "setsift/table.hpp"

#include <algorithm>
#include <stdexcept>

namespace setsift {
namespace {

template <class Column, class Value>
void push(Table::Values& values, bool first, Value value) {
    if (first) values = Column();
    std::get<Column>(values).emplace_back(value);
}

}  // namespace

Table::Table(std::initializer_list<std::string_view> names) {
    for (const auto name : names) columns_.push_back({std::string(name), {}});
}

void Table::add_column(std::string name, Values values) {
    columns_.push_back({std::move(name), std::move(values)});
}

void Table::add_row(std::initializer_list<Cell> cells) {
    if (cells.size() != columns_.size()) throw std::logic_error("a row must have a cell for each column");
    const bool first = row_count() == 0;
    auto next = columns_.begin();
    for (const Cell& cell : cells) {
        Values& values = (next++)->values;
        if (const auto* text = std::get_if<std::string_view>(&cell)) push<Texts>(values, first, *text);
        if (const auto* number = std::get_if<double>(&cell)) push<Numbers>(values, first, *number);
        if (const auto* count = std::get_if<std::size_t>(&cell)) push<Integers>(values, first, *count);
    }
}

void Table::append(const Table& more) {
    if (row_count() == 0) {
        *this = more;
        return;
    }
    for (std::size_t i = 0; more.row_count() > 0 && i < columns_.size(); ++i) {
        const auto extend = [&]<class Own>(Own& own) {
            std::ranges::copy(std::get<Own>(more.columns_.at(i).values), std::back_inserter(own));
        };
        std::visit(extend, columns_[i].values);
    }
}

std::size_t Table::row_count() const {
    return columns_.empty() ? 0 : std::visit([](const auto& values) { return values.size(); }, columns_[0].values);
}

bool Table::has(std::string_view name) const {
    return std::ranges::count(columns_, name, &Column::name) > 0;
}

const Table::Column& Table::column(std::string_view name) const {
    const auto found = std::ranges::find(columns_, name, &Column::name);
    if (found == columns_.end()) throw std::out_of_range("the table has no column " + std::string(name));
    return *found;
}

Table::Numbers Table::numbers(std::string_view name) const {
    const Values& values = column(name).values;
    if (const auto* integers = std::get_if<Integers>(&values)) return {integers->begin(), integers->end()};
    return row_count() == 0 ? Numbers() : std::get<Numbers>(values);
}

const Table::Texts& Table::texts(std::string_view name) const {
    return std::get<Texts>(column(name).values);
}

}  // namespace setsift
