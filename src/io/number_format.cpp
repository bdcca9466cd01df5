#include "io/number_format.hpp"

#include <algorithm>
#include <limits>

namespace setsift {
namespace {

char other_mark(char mark) {
    return mark == '.' ? ',' : '.';
}

/// "1,234" or "-12,345,678.9", for a group mark of ','.
bool has_thousands(std::string_view cell, char group) {
    if (cell.starts_with('-')) cell.remove_prefix(1);
    cell = cell.substr(0, cell.find(other_mark(group)));
    const std::size_t first = cell.find(group);
    if (first < 1 || first > 3 || cell[0] == '0' || (cell.size() - first) % 4 != 0) return false;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        if (i >= first && (i - first) % 4 == 0 ? cell[i] != group : !all_digits(cell.substr(i, 1))) return false;
    }
    return true;
}

std::optional<double> parse_with(std::string_view cell, char mark, bool grouped) {
    constexpr std::string_view typographic_minus = "\u2212";
    std::string plain = cell.starts_with(typographic_minus) ? "-" + std::string(cell.substr(3)) : std::string(cell);
    if (grouped && has_thousands(plain, other_mark(mark))) std::erase(plain, other_mark(mark));
    if (plain.find(other_mark(mark)) != std::string::npos) return std::nullopt;
    std::ranges::replace(plain, ',', '.');
    return to_number(plain);
}

/// Counts as a spreadsheet shows them, "987" beside "1.234" or "1,234", would pass for decimals.
void refuse_grouped_counts(const TextFile& file, std::span<const Row> rows) {
    std::size_t whole = 0;
    std::size_t grouped = 0;
    std::string_view example;
    for (const Row& row : rows) {
        for (const std::string& cell : std::span(row).subspan(1)) {
            if (all_digits(cell) && cell.size() <= 3) {
                whole += cell == "0" ? 0 : 1;
            } else if (cell.size() > 4 && !cell.starts_with('-') &&
                       (has_thousands(cell, '.') || has_thousands(cell, ',')) &&
                       std::ranges::count(cell, '.') * std::ranges::count(cell, ',') == 0) {
                ++grouped;
                example = cell;
            } else if (looks_numeric(cell) && cell.find_first_of(".,") != std::string::npos) {
                return;
            }
        }
    }
    if (grouped == 0 || whole < 2 || 20 * whole < grouped) return;
    refuse(
        "{}: the mark in {} may be a decimal mark or separate thousands; give --decimal point or --decimal comma for "
        "the file's decimal mark",
        file.name(), quote(example));
}

}  // namespace

bool looks_numeric(std::string_view cell) {
    return to_number(cell) || parse_with(cell, '.', true) || parse_with(cell, ',', true);
}

NumberFormat::NumberFormat(RowReader& reader, std::span<const Row> rows) {
    TextFile& file = reader.file();
    if (file.options().decimal != DecimalMark::automatic) {
        mark_ = file.options().decimal == DecimalMark::comma ? ',' : '.';
        grouped_ = true;
        return;
    }
    std::size_t only_point = 0;
    std::size_t only_comma = 0;
    std::string_view with_comma;
    for (const Row& row : rows) {
        for (const std::string& cell : std::span(row).subspan(1)) {
            const bool comma = cell.find(',') != std::string::npos;
            if (!comma) {
                only_point +=
                    cell.find('.') != std::string::npos && to_number(cell) && !has_thousands(cell, '.') ? 1 : 0;
            } else if (looks_numeric(cell)) {
                with_comma = cell;
                only_point += parse_with(cell, ',', true) ? 0 : 1;
                only_comma += parse_with(cell, '.', true) ? 0 : 1;
            }
        }
    }
    if (only_point + only_comma == 0) refuse_grouped_counts(file, rows);
    if (with_comma.empty()) return;
    if (only_point + only_comma == 0 && reader.separator() != ';') {
        refuse(
            "{}: the comma in {} may be a decimal mark or separate thousands; give --decimal comma or --decimal point",
            file.name(), quote(with_comma));
    }
    // In a mixture the majority decides, and `parse` then turns down the first cell of the other kind.
    mark_ = only_comma >= only_point ? ',' : '.';
    grouped_ = only_comma == 0 && only_point > 0;
    if (mark_ == ',') note(file.log(), "{}: read commas as decimal marks", file.name());
    if (grouped_) note(file.log(), "{}: read commas as separating thousands", file.name());
}

std::optional<double> NumberFormat::parse(std::string_view cell) const {
    if (is_missing(cell)) return std::numeric_limits<double>::quiet_NaN();
    return parse_with(cell, mark_, grouped_);
}

std::string NumberFormat::advice(std::string_view cell) const {
    if (!looks_numeric(cell)) return "correct it, or write NA if it is missing";
    return fmt::format("the file's decimal mark was taken to be \"{}\"; use one mark throughout, or give --decimal",
                       mark_);
}

}  // namespace setsift
