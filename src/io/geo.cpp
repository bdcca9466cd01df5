#include <algorithm>

#include "io/formats.hpp"
#include "io/limits.hpp"
#include "io/matrix_body.hpp"

namespace setsift {
namespace {

void annotate(SampleSheet& sheet, std::string_view key, std::size_t sample, std::size_t samples,
              std::string_view value) {
    auto column = std::ranges::find(sheet.columns, key, &SampleSheet::Column::name);
    if (column == sheet.columns.end()) {
        if (sheet.columns.size() * samples > limits::text_cells)
            refuse("{}: has too many sample characteristics", sheet.source);
        column = sheet.columns.insert(column, {std::string(key), {}});
    }
    column->values.resize(std::max(samples, column->values.size()));
    column->values[sample] = value;
}

/// Characteristics are "key: value" cells, and the key may change along one line.
void add_sample_line(SampleSheet& sheet, const Row& row) {
    const std::string_view field = std::string_view(row[0]).substr(std::string_view("!Sample_").size());
    const std::size_t samples = row.size() - 1;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::string_view cell = row[sample + 1];
        if (cell.empty()) continue;
        if (field == "title" || field == "source_name_ch1") annotate(sheet, field, sample, samples, cell);
        if (!field.starts_with("characteristics_ch1")) continue;
        const std::size_t colon = cell.find(':');
        const std::string_view key = colon == std::string_view::npos ? field : trim(cell.substr(0, colon));
        annotate(sheet, key, sample, samples, trim(cell.substr(colon + 1)));
    }
}

}  // namespace

Expression parse_geo_series(TextFile& file) {
    RowReader reader(file, '\t');
    SampleSheet sheet{.by_position = true, .source = file.name()};
    for (Row row{""}; row[0] != "!series_matrix_table_begin";) {
        const auto cursor = reader.next();
        if (!cursor) refuse("{}: starts like a GEO series matrix, but has no !series_matrix_table_begin", file.name());
        row = take_row(*cursor);
        if (row[0].starts_with("!Sample_")) add_sample_line(sheet, row);
    }
    MatrixLayout layout{.end_marker = "!series_matrix_table_end"};
    const std::vector<Row> coming = reader.preview(2);
    if (coming.size() < 2 || coming[0][0] == layout.end_marker || coming[1][0] == layout.end_marker) {
        refuse(
            "{}: the series matrix has no values. For RNA-seq, GEO keeps the counts in the series' supplementary files",
            file.name());
    }
    layout.header = take_row(*reader.next());
    layout.roles.assign(layout.header.size(), MatrixLayout::Role::value);
    layout.roles[0] = MatrixLayout::Role::identifier;
    Expression expression = read_matrix_body(reader, layout);
    for (auto& column : sheet.columns) column.values.resize(expression.matrix.columns.size());
    expression.annotations = std::move(sheet);
    return expression;
}

}  // namespace setsift
