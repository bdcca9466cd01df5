#include "io/tsv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include "setsift/io.hpp"

namespace setsift {
namespace {

/// Apostrophes are passed over, so that a name which already starts with one survives the round trip.
bool starts_like_formula(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("' ");
    return first != std::string_view::npos && std::string_view("=+-@\t\r").find(cell[first]) != std::string_view::npos;
}

void append_cell(std::string& line, const std::string& text) {
    append_guarded(line, text.empty() ? "NA" : std::string_view(text));
}
void append_cell(std::string& line, double value) {
    append_number(line, value);
}
void append_cell(std::string& line, std::int64_t value) {
    line += std::to_string(value);
}

}  // namespace

void append_quoted(std::string& line, std::string_view cell) {
    if (!cell.starts_with('"') &&
        std::ranges::none_of(cell, [](char c) { return c == '\t' || c == '\n' || c == '\r'; })) {
        line += cell;
        return;
    }
    line += '"';
    for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
    line += '"';
}

void append_guarded(std::string& line, std::string_view cell) {
    if (starts_like_formula(cell)) {
        append_quoted(line, "'" + std::string(cell));
    } else {
        append_quoted(line, cell);
    }
}

std::string_view unguarded(std::string_view cell) {
    return cell.starts_with('\'') && starts_like_formula(cell) ? cell.substr(1) : cell;
}

void append_number(std::string& line, double value) {
    if (!std::isfinite(value)) {
        line += std::isnan(value) ? "NA" : value > 0 ? "Inf" : "-Inf";
        return;
    }
    std::array<char, 32> digits{};
    const double without_negative_zero = value + 0.0;
    line.append(digits.data(),
                std::to_chars(digits.begin(), digits.end(), without_negative_zero, std::chars_format::general, 12).ptr);
}

void write_tsv(std::ostream& out, const Table& table, bool with_header) {
    std::string text;
    for (const auto& column : with_header ? std::span(table.columns()) : std::span<const Table::Column>()) {
        append_guarded(text, column.name);
        text += &column == &table.columns().back() ? '\n' : '\t';
    }
    for (std::size_t row = 0, rows = table.row_count(); row < rows; ++row) {
        for (const auto& column : table.columns()) {
            std::visit([&](const auto& values) { append_cell(text, values[row]); }, column.values);
            text += '\t';
        }
        text.back() = '\n';
        if (text.size() > (1 << 16)) {
            out << text;
            text.clear();
        }
    }
    out << text;
}

}  // namespace setsift
