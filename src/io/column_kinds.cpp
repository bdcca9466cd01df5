#include "io/column_kinds.hpp"

#include <algorithm>

#include "io/number_format.hpp"

namespace setsift {
namespace {

bool is_identifier_name(std::string_view name) {
    const std::string plain = simplified(name);
    return plain.starts_with("entrez") || is_one_of(plain, {"gene", "genes", "id", "geneid", "ensemblgeneid"});
}

}  // namespace

bool is_annotation_name(std::string_view name) {
    const std::string plain = simplified(name);
    return plain.starts_with("entrez") || plain.starts_with("ncbigene") ||
           is_one_of(plain, {"description",
                             "desc",
                             "chr",
                             "chrom",
                             "chromosome",
                             "chromosomename",
                             "seqnames",
                             "start",
                             "end",
                             "startposition",
                             "endposition",
                             "strand",
                             "length",
                             "genelength",
                             "width",
                             "effectivelength",
                             "transcriptlength",
                             "geneid",
                             "genename",
                             "genesymbol",
                             "symbol",
                             "hgncid",
                             "gc",
                             "gccontent"});
}

CellKinds kinds_in_column(std::span<const Row> rows, std::size_t column) {
    CellKinds kinds;
    for (const Row& row : rows) {
        if (column >= row.size() || is_missing(row[column])) continue;
        // A damaged number starts like one. It must be refused where it stands, not turn its column into text.
        const std::string& cell = row[column];
        const bool has_letters =
            std::ranges::count_if(cell, [](char c) { return c >= 'A' && c != 'e' && c != 'E'; }) > 0;
        ++(looks_numeric(cell) || (!has_letters && cell.find_first_of("0123456789") != std::string::npos)
               ? kinds.numbers
               : kinds.texts);
    }
    return kinds;
}

bool is_text_column(std::span<const Row> rows, std::size_t column) {
    const CellKinds kinds = kinds_in_column(rows, column);
    return kinds.texts > kinds.numbers;
}

bool has_row_numbers(const Row& header, std::span<const Row> rows) {
    if (!is_one_of(simplified(header[0]), {"", "x", "1", "unnamed0", "index", "row", "no"})) return false;
    if (header.size() > 1 && is_identifier_name(header[1]))
        return std::ranges::all_of(rows, [](const Row& row) { return all_digits(row[0]); });
    // Filtering a data frame leaves gaps in its row numbers, so only their rise is required.
    double last = -1;
    for (const Row& row : rows) {
        const double number = all_digits(row[0]) ? to_number(row[0]).value_or(-1) : -1;
        if (number <= last || (last < 0 && number > 1)) return false;
        last = number;
    }
    const bool counts_up = last <= static_cast<double>(rows.size());
    return is_text_column(rows, 1) || (counts_up && header.size() > 1 && is_annotation_name(header[1]));
}

}  // namespace setsift
