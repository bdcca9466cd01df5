#include "io/matrix_body.hpp"

#include <algorithm>
#include <cmath>

#include "io/limits.hpp"
#include "io/number_format.hpp"
#include "support/memory.hpp"

namespace setsift {
namespace {

using Role = MatrixLayout::Role;

/// htseq-count's and STAR's tallies of reads that belong to no gene. They must not enter the library sizes.
bool is_counting_summary(std::string_view name) {
    return is_one_of(name, {"__no_feature", "__ambiguous", "__too_low_aQual", "__not_aligned", "__alignment_not_unique",
                            "N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"});
}

class BodyReader {
public:
    BodyReader(RowReader& reader, const MatrixLayout& layout)
        : reader_(reader), file_(reader.file()), layout_(layout), format_(reader, reader.preview(200)) {
        for (std::size_t cell = 0; cell < layout.roles.size(); ++cell) {
            if (layout.roles[cell] == Role::value) result_.matrix.columns.push_back(layout.header[cell]);
            if (layout.roles[cell] == Role::other_name) result_.other_names.push_back({layout.header[cell], {}});
            if (layout.roles[cell] != Role::ignored) cells_needed_ = cell + 1;
        }
        result_.source = file_.name();
        values_.resize(result_.matrix.columns.size());
        other_names_.resize(result_.other_names.size());
    }

    Expression read() {
        if (values_.empty()) file_.refuse_line("found no column of numbers among {}", examples(layout_.header));
        if (layout_.header.size() > limits::matrix_columns)
            file_.refuse_line("past the limit of {} columns", limits::matrix_columns);
        if (layout_.declared_rows.value_or(0) * values_.size() > limits::matrix_cells) refuse_size();
        std::size_t rows = 0;
        bool ended = layout_.end_marker.empty();
        while (const auto cursor = reader_.next()) {
            if (!layout_.end_marker.empty() && CellCursor(*cursor).next() == layout_.end_marker) {
                ended = true;
                break;
            }
            parse_row(*cursor);
            keep_row();
            ++rows;
        }
        if (!ended)
            file_.refuse_line("the file ends before {}, so it is truncated; download it again", layout_.end_marker);
        if (layout_.declared_rows.value_or(rows) != rows) {
            refuse("{}: declares {} rows but holds {}. If the file is whole, correct the count in its header",
                   file_.name(), *layout_.declared_rows, rows);
        }
        if (result_.matrix.rows.empty()) refuse("{}: has a header but no rows of values", file_.name());
        return std::move(result_);
    }

private:
    void parse_row(CellCursor cursor) {
        name_.clear();
        const bool fast = format_.uses_point();
        double* value = values_.data();
        auto other_name = other_names_.begin();
        std::size_t cell = 0;
        for (; cell < layout_.roles.size() && !cursor.done(); ++cell) {
            const Role role = layout_.roles[cell];
            if (role == Role::value) {
                if (!fast || !cursor.next_number(*value)) *value = parse_value(cursor.next(), cell);
                ++value;
                continue;
            }
            const std::string_view text = cursor.next();
            if (role == Role::identifier) name_ = text;
            if (role == Role::other_name) *other_name++ = text;
        }
        for (std::size_t seen = cell + 1; !cursor.done(); ++seen) {
            if (!cursor.next().empty()) cell = seen;
        }
        if (cell < cells_needed_ || cell > layout_.roles.size()) {
            file_.refuse_line("row {} has {} where the header has {}; a cell or a separator is missing or extra",
                              quote(name_), count_of(cell, "cell"), layout_.roles.size());
        }
    }

    double parse_value(std::string_view text, std::size_t cell) const {
        const auto value = format_.parse(text);
        if (value && (layout_.allows_infinity || !std::isinf(*value))) return *value;
        file_.refuse_line("column {} of row {} holds {}, which is not a {}number; {}", quote(layout_.header[cell]),
                          quote(name_), quote(text), value ? "finite " : "",
                          value ? "this usually comes from the log of zero, so give the values before the log"
                                : format_.advice(text));
    }

    void keep_row() {
        if (name_.empty()) {
            file_.log().skipped.push_back({"gene", fmt::format("line {}", file_.line_number()), "the row has no name"});
            return;
        }
        if (is_counting_summary(name_)) {
            file_.log().skipped.push_back({"gene", name_, "a summary line of the read counter"});
            result_.known_counts = true;
            return;
        }
        if (name_.size() <= 12 && is_one_of(lower(name_), {"total", "totals", "grand total", "sum"})) {
            note(file_.log(), "{}: left out the row {}, which sums the others", file_.name(), quote(name_));
            file_.log().skipped.push_back({"gene", name_, "a row of totals"});
            return;
        }
        Matrix& matrix = result_.matrix;
        if (matrix.rows.size() == limits::matrix_rows || matrix.values.size() > limits::matrix_cells) refuse_size();
        make_room();
        matrix.rows.push_back(name_);
        matrix.values.insert(matrix.values.end(), values_.begin(), values_.end());
        for (std::size_t i = 0; i < other_names_.size(); ++i) result_.other_names[i].values.push_back(other_names_[i]);
    }

    /// Grows towards the size that the share read so far predicts, so that a large matrix is not copied late.
    void make_room() {
        std::vector<double>& values = result_.matrix.values;
        if (values.size() + values_.size() <= values.capacity()) return;
        const auto size = static_cast<double>(values.size() + values_.size());
        const double share = file_.share_read();
        const double predicted = share > 0 && size > 1e6 ? 1.15 * size / share : 2 * size;
        reserve_large(values,
                      static_cast<std::size_t>(std::clamp(predicted, 1.25 * size, 1.25 * size + limits::matrix_cells)));
    }

    [[noreturn]] void refuse_size() const {
        file_.refuse_line("past the limit of {} rows or {} values", limits::matrix_rows, limits::matrix_cells);
    }

    RowReader& reader_;
    TextFile& file_;
    const MatrixLayout& layout_;
    NumberFormat format_;
    std::size_t cells_needed_ = 0;
    Expression result_;
    std::string name_;
    std::vector<double> values_;
    Row other_names_;
};

}  // namespace

Expression read_matrix_body(RowReader& reader, const MatrixLayout& layout) {
    return BodyReader(reader, layout).read();
}

std::size_t declared_count(const TextFile& file, std::string_view cell, std::string_view what, std::size_t limit) {
    if (!all_digits(cell)) file.refuse_line("expected the number of {}, but found {}", what, quote(cell));
    const double count = to_number(cell).value_or(HUGE_VAL);
    if (count > static_cast<double>(limit)) file.refuse_line("declares {} {}, past the limit of {}", cell, what, limit);
    return static_cast<std::size_t>(count);
}

}  // namespace setsift
