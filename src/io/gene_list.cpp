#include <algorithm>

#include "io/column_kinds.hpp"
#include "io/formats.hpp"
#include "io/limits.hpp"
#include "io/number_format.hpp"

namespace setsift {
namespace {

bool is_numbered_list(std::span<const Row> rows, bool has_header) {
    if (!has_header) return rows[0].size() == 2 && has_row_numbers({"", ""}, rows);
    const bool has_corner = rows[0].size() >= rows[1].size();
    const std::string& second = rows[0][has_corner ? 1 : 0];
    const bool unnamed = !has_corner || rows[0][0].empty();
    return has_row_numbers({"", unnamed ? second : ""}, rows.subspan(1)) ||
           (unnamed && all_digits(rows[1][0]) && simplified(second).ends_with("symbol"));
}

/// No scores and no descriptions: every cell is of the first one's kind.
bool holds_only_names(std::span<const Row> rows) {
    const auto is_name = [&](const std::string& cell) {
        return cell.empty() || (cell.find(' ') == std::string::npos &&
                                (all_digits(rows[0][0]) ? all_digits(cell) : !looks_numeric(cell)));
    };
    return std::ranges::all_of(rows, [&](const Row& row) { return std::ranges::all_of(row, is_name); });
}

}  // namespace

Row parse_gene_list(TextFile& file) {
    if (file.peek().value_or("").starts_with("#1.")) return parse_gct(file).matrix.rows;
    if (file.peek().value_or("").starts_with("!Series_")) return parse_geo_series(file).matrix.rows;
    RowReader reader(file);
    reader.skip_titles();
    const std::vector<Row> rows = reader.preview(200);
    if (rows.empty()) refuse("{}: is empty", file.name());
    const std::span body = std::span(rows).subspan(1);
    const bool is_table = !body.empty() && body[0].size() > 1;
    const std::string first = simplified(rows[0][0]);
    const bool names_column = is_annotation_name(first) && first != "gc";  // GC is a gene too.
    const bool has_header =
        is_one_of(first, {"", "x", "gene", "genes", "id", "name", "ensemblgeneid"}) || names_column ||
        (is_table &&
         (rows[0].size() + 1 == body[0].size() || (looks_numeric(body[0].back()) && !looks_numeric(rows[0].back()))));
    const bool numbered = is_table && is_numbered_list(rows, has_header);
    const bool names_only = !has_header && !numbered && holds_only_names(rows);
    if (has_header) reader.next();
    if (has_header && !is_table) note(file.log(), "{}: took {} for a header", file.name(), quote(rows[0][0]));
    Row genes;
    while (auto cursor = reader.next()) {
        if (numbered) cursor->next();
        // Names may stand several to a line.
        do {
            if (const auto name = cursor->next(); !is_missing(name)) genes.emplace_back(name);
        } while ((body.empty() || names_only) && !cursor->done() && genes.size() <= limits::matrix_rows);
        if (genes.size() > limits::matrix_rows) file.refuse_line("past the limit of {} rows", limits::matrix_rows);
    }
    if (genes.empty()) refuse("{}: names no gene", file.name());
    return genes;
}

}  // namespace setsift
