#pragma once
#include <map>

#include "report/charts.hpp"
#include "report/run_text.hpp"
#include "setsift/command.hpp"
#include "support/text.hpp"

namespace setsift {

/// Something that could make the answer wrong.
struct Check {
    bool passed;
    std::string title;
    std::string text;
};

/// report.html as it is built, with the files that go beside it. Every string that it is given is text, never markup.
class Page {
public:
    explicit Page(const Output& run) : run_(run) {}

    void title(std::string_view text);
    /// The answer, in a sentence or a few.
    void lead(std::string_view text);
    void section(std::string_view heading);
    void paragraph(std::string_view text);
    void preformatted(std::string_view text);
    /// The run's warnings, and then `checks`; the failed ones first.
    void checks(std::vector<Check> checks);
    /// Pairs of a column and its heading. Columns that the table lacks, or that are empty, are left out.
    using Headings = std::initializer_list<std::pair<std::string_view, std::string_view>>;
    void table(const Table& table, Headings headings, std::size_t most_rows = 60);
    /// A table to search, sort and filter, which draws only the rows in view.
    void explorer(const Table& table, Headings headings, std::span<const std::string_view> filters);
    /// Also saved as figures/NAME.svg. `name` must not come from the user.
    void figure(const std::string& name, const Svg& svg, std::string_view caption);
    /// What `fill` adds is folded under `summary`.
    void fold(std::string_view summary, bool open, const std::function<void()>& fill);
    /// Figures that `fill` adds stand side by side where there is room.
    void side_by_side(const std::function<void()>& fill);
    void attach(const std::string& name, std::string content) { files_[name] = std::move(content); }

    /// Adds the methods paragraph and the record of the run.
    Report finish(std::string_view methods);

private:
    const Output& run_;
    std::string title_;
    std::string body_;
    std::string navigation_;
    std::size_t sections_ = 0;
    Report files_;
};

}  // namespace setsift
