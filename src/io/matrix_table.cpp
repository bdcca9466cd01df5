#include <algorithm>

#include "io/column_kinds.hpp"
#include "io/formats.hpp"
#include "io/matrix_body.hpp"
#include "io/number_format.hpp"

// Matrices as R, pandas, spreadsheets and read counters save them.
namespace setsift {
namespace {

using Role = MatrixLayout::Role;

/// htseq-count writes no header.
bool lacks_header(std::span<const Row> rows) {
    return rows.size() > 1 && rows[0].size() >= 2 && rows[0].size() <= 3 && rows[0].size() == rows[1].size() &&
           !rows[0][0].empty() && all_digits(rows[0].back()) && (rows[0].size() == 2 || !looks_numeric(rows[0][1]));
}

/// The column of counts, if `first` starts one sample's file from salmon, RSEM or STAR.
std::optional<std::size_t> counts_column(const Row& first) {
    if (first.size() == 4 && first[0] == "N_unmapped") return 1;  // Both strands, which is right for any library.
    const bool has_counts = first.size() >= 5 && ((first[2] == "EffectiveLength" && first[4] == "NumReads") ||
                                                  (first[3] == "effective_length" && first[4] == "expected_count"));
    return has_counts ? std::optional<std::size_t>(4) : std::nullopt;
}

MatrixLayout one_sample_layout(TextFile& file, std::size_t width, std::size_t counts, Role others) {
    MatrixLayout layout{.header = Row(width, "name"), .roles = std::vector(width, others)};
    layout.header[counts] = sample_name_of(file.name());
    layout.roles.front() = Role::identifier;
    layout.roles[counts] = Role::value;
    return layout;
}

MatrixLayout general_layout(TextFile& file, Row header, std::span<const Row> rows) {
    const auto one_longer = [&](const Row& row) { return row.size() == header.size() + 1; };
    const auto ends_empty = [](const Row& row) { return row.back().empty(); };
    const auto longer_rows = static_cast<std::size_t>(std::ranges::count_if(rows, one_longer));
    if (2 * longer_rows > rows.size() && !std::ranges::all_of(rows, ends_empty)) header.insert(header.begin(), "");

    const auto is_fraction = [](const std::string& cell) { return looks_numeric(cell) && !all_digits(cell); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(header, is_fraction)) > header.size() &&
        !is_one_of(simplified(header[0]), {"", "gene", "id", "name"})) {
        file.refuse_line("the first row holds values, such as {}; add a header with the sample names",
                         quote(header.back()));
    }

    MatrixLayout layout{.roles = {Role::identifier}};
    const bool empty_margin =
        header[0].empty() && std::ranges::all_of(rows, [](const Row& row) { return row[0].empty(); });
    if (header.size() > 2 && !rows.empty() && (empty_margin || has_row_numbers(header, rows))) {
        note(file.log(), "{}: the first column is empty or holds row numbers, so the second names the rows",
             file.name());
        layout.roles = {Role::ignored, Role::identifier};
    }
    const auto starts_with_value = [&](const Row& row) { return is_fraction(row[0]); };
    const bool names_last = is_text_column(rows, header.size() - 1) &&
                            2 * static_cast<std::size_t>(std::ranges::count_if(rows, starts_with_value)) > rows.size();
    if (names_last) {
        note(file.log(), "{}: the first column holds values, so the last names the rows", file.name());
        layout.roles.clear();
    }

    Row annotations;
    for (std::size_t column = layout.roles.size(); column + (names_last ? 1 : 0) < header.size(); ++column) {
        const CellKinds kinds = kinds_in_column(rows.first(std::min<std::size_t>(rows.size(), 40)), column);
        if (header[column].empty() && kinds.numbers > kinds.texts) {
            file.refuse_line("column {} holds numbers but has no name in the header", column + 1);
        }
        const bool summary =
            header.size() > 4 && is_one_of(lower(header[column]), {"total", "sum", "mean", "average", "median", "sd"});
        const bool annotation = kinds.texts > kinds.numbers || is_annotation_name(header[column]) || summary;
        layout.roles.push_back(header[column].empty() ? Role::ignored : annotation ? Role::other_name : Role::value);
        if (layout.roles.back() == Role::other_name) annotations.push_back(header[column]);
    }
    if (names_last) layout.roles.push_back(Role::identifier);
    if (!annotations.empty())
        note(file.log(), "{}: took {} for annotation, not samples", file.name(), examples(annotations, 8));
    layout.header = std::move(header);
    return layout;
}

}  // namespace

Expression parse_matrix_table(TextFile& file) {
    const bool from_feature_counts = file.peek().value_or("").starts_with("# Program:featureCounts");
    RowReader reader(file);
    reader.skip_titles();
    const std::vector<Row> rows = reader.preview(200);
    if (rows.empty()) refuse("{}: is empty", file.name());
    const std::size_t width = rows[0].size();
    if (lacks_header(rows))
        return read_matrix_body(reader, one_sample_layout(file, width, width - 1, Role::other_name));
    reader.next();
    const auto counts = counts_column(rows[0]);
    Expression expression =
        read_matrix_body(reader, counts ? one_sample_layout(file, width, *counts, Role::ignored)
                                        : general_layout(file, rows[0], std::span(rows).subspan(1)));
    expression.known_counts |= from_feature_counts || counts;
    return expression;
}

Expression parse_ranks(TextFile& file) {
    RowReader reader(file);
    reader.skip_titles();
    const std::vector<Row> rows = reader.preview(200);
    if (rows.empty()) refuse("{}: is empty", file.name());
    const bool headerless = filled_cells(rows[0]) <= 2 && rows[0].size() >= 2 && !rows[0][0].empty() &&
                            (looks_numeric(rows[0][1]) || is_missing(rows[0][1]));
    if (!headerless) reader.next();
    MatrixLayout layout =
        headerless ? MatrixLayout{.header = {"gene", "the file's scores"}, .roles = {Role::identifier, Role::value}}
                   : general_layout(file, rows[0], std::span(rows).subspan(1));
    layout.allows_infinity = true;
    return read_matrix_body(reader, layout);
}

Expression parse_expression(TextFile& file) {
    while (file.peek() && trim(*file.peek()).empty()) file.next();
    std::string_view first = file.peek().value_or("");
    if (first.starts_with('"')) first.remove_prefix(1);
    if (first.starts_with("#1.")) return parse_gct(file);
    if (first.starts_with("!Series_") || first.starts_with("!Sample_") || first.starts_with("!series_"))
        return parse_geo_series(file);
    if (lower(first).starts_with("description\taccession\t") && all_digits(trim(file.peek(2).value_or(""))))
        return parse_res(file);
    return parse_matrix_table(file);
}

}  // namespace setsift
