#include "io/tsv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <ostream>

#include "kernels/lanes.hpp"
#include "setsift/io.hpp"
#include "support/runner.hpp"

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

void write_tsv(std::ostream& out, const Table& table, bool with_header, const Context& context) {
    std::string text;
    for (const auto& column : with_header ? std::span(table.columns()) : std::span<const Table::Column>()) {
        append_guarded(text, column.name);
        text += &column == &table.columns().back() ? '\n' : '\t';
    }
    out << text;
    // A few rows at a time, since each column lies in memory of its own.
    constexpr std::size_t band = 16;
    const std::size_t rows = table.row_count();
    const std::size_t grain = band * pieces_of(1024, std::max<std::size_t>(table.columns().size(), 1));
    const auto format = [&](std::size_t piece, std::size_t) {
        std::string whole;
        std::array<std::string, band> lines;
        for (std::size_t first = piece * grain; first < std::min(rows, (piece + 1) * grain); first += band) {
            const std::size_t count = std::min(band, rows - first);
            for (const auto& column : table.columns()) {
                const char end = &column == &table.columns().back() ? '\n' : '\t';
                const auto append = [&](const auto& values) {
                    for (std::size_t i = 0; i < count; ++i) {
                        append_cell(lines[i], values[first + i]);
                        lines[i] += end;
                    }
                };
                std::visit(append, column.values);
            }
            for (std::string& line : lines) {
                whole += line;
                line.clear();
            }
        }
        return whole;
    };
    Runner(context).in_order("writing", pieces_of(rows, grain), format,
                             [&](std::size_t, const std::string& piece) { out << piece; });
}

}  // namespace setsift
