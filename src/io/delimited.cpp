#include "io/delimited.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "io/limits.hpp"
#include "io/tsv.hpp"

namespace setsift {
namespace {

constexpr std::size_t sniffed_lines = 60;
constexpr std::size_t lines_in_one_cell = 20;
constexpr auto npos = std::string_view::npos;

bool is_blank(std::string_view line) {
    return line.find_first_not_of(" \t,;\"") == npos;
}

/// The most frequent value and its count; the larger value wins a tie.
std::pair<std::size_t, std::size_t> mode_of(const std::vector<std::size_t>& values) {
    std::map<std::size_t, std::size_t> counts;
    std::pair<std::size_t, std::size_t> best;
    for (const std::size_t value : values) ++counts[value];
    for (const auto& entry : counts) {
        if (entry.second >= best.second) best = entry;
    }
    return best;
}

char sniff_separator(TextFile& file) {
    std::vector<std::string_view> lines;
    for (std::size_t ahead = 0, bytes = 0;
         ahead < 20 * sniffed_lines && lines.size() < sniffed_lines && bytes < limits::line_bytes; ++ahead) {
        const auto line = file.peek(ahead);
        if (!line) break;
        bytes += line->size();
        if (!is_blank(*line) && !line->starts_with('#')) lines.push_back(*line);
    }
    char best = '\t';
    double best_evenness = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
        std::vector<std::size_t> widths;
        for (const auto line : lines) {
            if (const std::size_t width = split_row(line, separator).size(); width > 1) widths.push_back(width);
        }
        // A tab is never an accident, so it needs no even split. Otherwise the earlier separator wins a near tie.
        if (separator == '\t' && 2 * widths.size() > lines.size()) return separator;
        const auto evenness = static_cast<double>(mode_of(widths).second);
        if (2 * widths.size() > lines.size() && evenness > 1.5 * best_evenness) {
            best = separator;
            best_evenness = evenness;
        }
    }
    return best;
}

}  // namespace

CellCursor::CellCursor(std::string_view line, char separator, std::deque<std::string>& unescaped)
    : rest_(separator == ' ' ? trim(line) : line), separator_(separator), unescaped_(unescaped) {}

void CellCursor::step_past(std::size_t end) {
    done_ = end >= rest_.size();
    rest_.remove_prefix(done_ ? rest_.size() : end + 1);
    if (separator_ == ' ') rest_ = trim(rest_);
}

std::optional<std::string_view> CellCursor::next_quoted() {
    const std::size_t open = rest_.find_first_not_of(' ');
    if (open == npos || rest_[open] != '"') return std::nullopt;
    std::size_t close = rest_.find('"', open + 1);
    bool doubled = false;
    for (; close != npos && rest_.substr(close, 2) == "\"\""; close = rest_.find('"', close + 2)) doubled = true;
    quote_left_open_ |= close == npos;
    if (close == npos) return std::nullopt;
    const std::size_t end = separator_ == ' ' ? close + 1 : rest_.find_first_not_of(' ', close + 1);
    const bool cell_ends = end >= rest_.size() || rest_[end] == separator_ || (separator_ == ' ' && rest_[end] == '\t');
    if (!cell_ends) return std::nullopt;  // The quotes are part of the text, as in: "Warburg" effect
    std::string_view cell = rest_.substr(open + 1, close - open - 1);
    if (doubled) {
        std::string& plain = unescaped_.emplace_back();
        for (std::size_t i = 0; i < cell.size(); i += cell[i] == '"' ? 2 : 1) plain += cell[i];
        cell = plain;
    }
    step_past(end);
    return cell;
}

std::string_view CellCursor::next() {
    auto cell = next_quoted();
    if (!cell) {
        const std::size_t end = separator_ == ' ' ? rest_.find_first_of(" \t") : rest_.find(separator_);
        cell = rest_.substr(0, end);
        step_past(end);
    }
    return unguarded(trim(*cell));
}

bool CellCursor::next_number(double& value) {
    const char* last = rest_.data() + rest_.size();
    const auto [end, error] = std::from_chars(rest_.data(), last, value);
    if (error != std::errc() || (end != last && *end != separator_) || !std::isfinite(value)) return false;
    step_past(static_cast<std::size_t>(end - rest_.data()));
    return true;
}

Row take_row(CellCursor cursor) {
    Row row;
    while (!cursor.done() && row.size() <= limits::matrix_columns) row.emplace_back(cursor.next());
    return row;
}

Row split_row(std::string_view line, char separator) {
    std::deque<std::string> unescaped;
    return take_row({line, separator, unescaped});
}

void drop_padding(Row& row) {
    while (!row.empty() && row.back().empty()) row.pop_back();
}

void restore_corner(std::vector<Row>& rows) {
    const auto body = std::span(rows).subspan(1);
    const auto one_longer = [&](const Row& row) { return row.size() == rows[0].size() + 1; };
    if (std::ranges::all_of(body, one_longer) &&
        std::ranges::any_of(body, [](const Row& row) { return !row.back().empty(); }))
        rows[0].insert(rows[0].begin(), "");
}

void drop_row_numbers(std::vector<Row>& rows) {
    if (rows.size() < 2 || rows[1].size() < 3 || !all_digits(rows[1][0])) return;
    restore_corner(rows);
    const double first = rows[1][0] == "0" ? 0 : 1;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (rows[0].size() < 2 || rows[i].size() < 2 || !rows[0][0].empty()) return;
        if (to_number(rows[i][0]) != first + static_cast<double>(i - 1)) return;
    }
    for (Row& row : rows) row.erase(row.begin());
}

std::size_t filled_cells(const Row& row) {
    return row.size() - static_cast<std::size_t>(std::ranges::count(row, ""));
}

RowReader::RowReader(TextFile& file, std::optional<char> separator)
    : file_(file), separator_(separator ? *separator : sniff_separator(file)) {
    if (separator) return;
    // The last of the leading comments is the header ("#gene S1 S2") if it is as wide as the row below.
    std::size_t ahead = 0;
    while (ahead < 20 * sniffed_lines && file.peek(ahead).value_or("").starts_with('#')) ++ahead;
    if (ahead == 0 || !file.peek(ahead)) return;
    const Row last = split_row(*file.peek(ahead - 1), separator_);
    Row below = split_row(*file.peek(ahead), separator_);
    drop_padding(below);
    if (separator_ != ' ' && last.size() > 2 && filled_cells(last) == below.size() && !to_number(last.back()) &&
        to_number(below.back())) {
        commented_header_ = file.line_number() + ahead;
    }
}

bool RowReader::is_skipped(std::string_view line) const {
    return line.starts_with('#') || is_blank(line);
}

/// A quoted cell may hold line breaks. Returns how many lines, from `ahead`, continue the record, and appends them.
std::size_t RowReader::record_lines(std::size_t ahead, std::string& record) {
    const auto is_open = [&](std::string_view text) {
        std::deque<std::string> unescaped;
        CellCursor cursor(text, separator_, unescaped);
        while (!cursor.done() && !cursor.quote_left_open()) cursor.next();
        return cursor.quote_left_open();
    };
    if (std::ranges::count(record, '"') % 2 == 0 || !is_open(record)) return 0;
    std::string joined = record;
    for (std::size_t more = 1; more <= lines_in_one_cell; ++more) {
        const auto line = file_.peek(ahead + more - 1);
        // A stray quote must not swallow the rows below it.
        if (!line || (separator_ == '\t' && line->substr(0, line->find('"')).find('\t') != npos)) break;
        (joined += '\n') += *line;
        if (is_open(joined)) continue;
        record = std::move(joined);
        return more;
    }
    return 0;
}

std::vector<Row> RowReader::preview(std::size_t count) {
    std::vector<Row> rows;
    for (std::size_t ahead = 0, cells = 0; rows.size() < count && ahead < 20 * (count + sniffed_lines); ++ahead) {
        const auto line = file_.peek(ahead);
        if (!line || (rows.size() >= 5 && cells > limits::matrix_columns)) break;
        if (is_skipped(*line) && commented_header_ != file_.line_number() + ahead + 1) continue;
        std::string record(*line);
        ahead += record_lines(ahead + 1, record);
        cells += rows.emplace_back(split_row(record, separator_)).size();
    }
    return rows;
}

std::optional<CellCursor> RowReader::next() {
    auto line = file_.next();
    while (line && is_skipped(*line) && commented_header_ != file_.line_number()) line = file_.next();
    if (!line) return std::nullopt;
    if (line->find('"') != npos) {
        record_ = *line;
        for (std::size_t more = record_lines(0, record_); more > 0; --more) file_.next();
        line = record_;
    }
    unescaped_.clear();
    return CellCursor(*line, separator_, unescaped_);
}

std::vector<Row> RowReader::rest(std::vector<std::size_t>* line_numbers) {
    std::vector<Row> rows;
    std::size_t cells = 0;
    while (const auto cursor = next()) {
        const Row& row = rows.emplace_back(take_row(*cursor));
        if ((cells += row.size()) > limits::text_cells || row.size() > limits::matrix_columns) {
            file_.refuse_line("past the limit of {} cells, or {} in a row", limits::text_cells, limits::matrix_columns);
        }
        if (line_numbers != nullptr) line_numbers->push_back(file_.line_number());
    }
    return rows;
}

std::string RowReader::skip_titles() {
    const std::vector<Row> rows = preview(sniffed_lines);
    std::vector<std::size_t> widths;
    std::ranges::transform(rows, std::back_inserter(widths), filled_cells);
    const std::size_t usual = mode_of(widths).first;
    std::string title;
    for (std::size_t i = 0; usual > 1 && i < rows.size(); ++i) {
        const bool empty_corner = rows[i].size() == usual && rows[i][0].empty() && widths[i] + 1 == usual;
        const bool sentence = separator_ == ' ' && widths[i] != usual && widths[i] + 1 != usual;
        if (empty_corner || (widths[i] > 1 && 2 * widths[i] >= usual && !sentence)) break;
        title = rows[i][0];
        next();
        note(file_.log(), "{}:{}: passed over {}, above the header", file_.name(), file_.line_number(), quote(title));
    }
    return title;
}

}  // namespace setsift
