#pragma once
#include "io/text_file.hpp"

namespace setsift {

using Row = std::vector<std::string>;

/// Cuts a line into trimmed, unquoted cells. A separator of ' ' stands for any run of spaces or tabs.
class CellCursor {
public:
    /// Cells that held doubled quotes are kept in `unescaped`.
    CellCursor(std::string_view line, char separator, std::deque<std::string>& unescaped);

    bool done() const { return done_; }
    std::string_view next();
    /// The fast path for a matrix: takes the next cell only if it is a plain finite number.
    bool next_number(double& value);
    /// Whether a cell opened a quote that the line did not close.
    bool quote_left_open() const { return quote_left_open_; }

private:
    std::optional<std::string_view> next_quoted();
    void step_past(std::size_t end);

    std::string_view rest_;
    char separator_;
    std::deque<std::string>& unescaped_;
    bool done_ = false;
    bool quote_left_open_ = false;
};

Row split_row(std::string_view line, char separator);

/// The rows of a delimited file, without its empty rows and comments.
class RowReader {
public:
    /// Without a separator, it is the one of tab, semicolon, comma and space that splits the coming lines most evenly.
    explicit RowReader(TextFile& file, std::optional<char> separator = std::nullopt);

    /// Up to `count` coming rows, without taking them.
    std::vector<Row> preview(std::size_t count);
    /// The next row, valid until the next call.
    std::optional<CellCursor> next();
    /// Every remaining row, with its line number.
    std::vector<Row> rest(std::vector<std::size_t>* line_numbers = nullptr);
    /// Takes the lines above the header, notes them, and returns the last.
    std::string skip_titles();

    char separator() const { return separator_; }
    TextFile& file() { return file_; }

private:
    bool is_skipped(std::string_view line) const;
    std::size_t record_lines(std::size_t ahead, std::string& record);

    TextFile& file_;
    char separator_;
    std::optional<std::size_t> commented_header_;  ///< The line number of a header that starts with "#".
    std::string record_;
    std::deque<std::string> unescaped_;
};

Row take_row(CellCursor cursor);
/// Removes the empty cells that a spreadsheet leaves at the end.
void drop_padding(Row& row);
std::size_t filled_cells(const Row& row);
/// R leaves out the header's cell above the row names.
void restore_corner(std::vector<Row>& rows);
/// Removes the unnamed column that R and pandas put before two or more others, if it only counts the rows.
void drop_row_numbers(std::vector<Row>& rows);

}  // namespace setsift
