#include <algorithm>

#include "io/formats.hpp"
#include "io/limits.hpp"
#include "io/matrix_body.hpp"

// The Broad Institute's matrix formats: GCT 1.2 and 1.3, and RES.
namespace setsift {
namespace {

using Role = MatrixLayout::Role;

Row required_row(RowReader& reader, std::string_view what) {
    const auto cursor = reader.next();
    if (!cursor) reader.file().refuse_line("the file ends before {}", what);
    return take_row(*cursor);
}

/// The numbers of a line, however a spreadsheet has separated or padded them.
Row next_counts(TextFile& file) {
    Row counts;
    while (counts.empty()) {
        const auto next = file.next();
        if (!next) file.refuse_line("the file ends before its counts of rows and samples");
        counts = words_between(*next, "\t,;\"");
    }

    return counts;
}

}  // namespace

Expression parse_gct(TextFile& file) {
    file.next();
    const Row counts = next_counts(file);
    if (counts.size() != 2 && counts.size() != 4) {
        file.refuse_line("a GCT's second line holds the counts of rows and samples, but this one has {}",
                         examples(counts));
    }
    const bool annotated = counts.size() == 4;
    MatrixLayout layout{.declared_rows = declared_count(file, counts[0], "rows", limits::matrix_rows)};
    const std::size_t samples = declared_count(file, counts[1], "samples", limits::matrix_columns);
    const std::size_t leading =
        1 + (annotated ? declared_count(file, counts[2], "row annotations", limits::matrix_columns) : 1);
    const std::size_t annotation_lines = annotated ? declared_count(file, counts[3], "column annotations", 10'000) : 0;

    RowReader reader(file);
    layout.header = required_row(reader, "its header");
    drop_padding(layout.header);
    if (layout.header.size() != leading + samples) {
        file.refuse_line("the GCT declares {} samples, but its header has {} cells where {} are expected", samples,
                         layout.header.size(), leading + samples);
    }
    layout.roles.assign(leading, Role::other_name);
    layout.roles[0] = Role::identifier;
    layout.roles.resize(leading + samples, Role::value);

    SampleSheet sheet{.by_position = true, .source = file.name()};
    for (std::size_t line = 0; line < annotation_lines; ++line) {
        Row row = required_row(reader, "its column annotations");
        if (row.size() < layout.header.size())
            file.refuse_line("the annotation {} is shorter than the header", quote(row[0]));
        Row values(row.begin() + static_cast<std::ptrdiff_t>(leading), row.end());
        values.resize(samples);
        std::ranges::replace(values, "-666", "");
        sheet.columns.push_back({row[0], std::move(values)});
    }
    Expression expression = read_matrix_body(reader, layout);
    expression.annotations = std::move(sheet);
    return expression;
}

Expression parse_res(TextFile& file) {
    RowReader reader(file, '\t');
    MatrixLayout layout{.header = required_row(reader, "its header"), .roles = {Role::ignored, Role::identifier}};
    drop_padding(layout.header);
    if (layout.header.size() % 2 == 1) layout.header.emplace_back();
    while (layout.roles.size() < layout.header.size())
        layout.roles.insert(layout.roles.end(), {Role::value, Role::ignored});
    file.next();  // Descriptions of the samples; the line counts even when blank.
    layout.declared_rows = declared_count(file, next_counts(file)[0], "rows", limits::matrix_rows);
    return read_matrix_body(reader, layout);
}

}  // namespace setsift
