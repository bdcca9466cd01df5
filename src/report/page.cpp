#include "report/page.hpp"

#include <nlohmann/json.hpp>

#include "io/builtin.hpp"
#include "support/name_index.hpp"

namespace setsift {
namespace {

using Column = Table::Column;

/// The columns to show, each with its heading.
std::vector<std::pair<const Column*, std::string_view>> shown_columns(const Table& table, Page::Headings headings) {
    std::vector<std::pair<const Column*, std::string_view>> shown;
    for (const auto& [name, heading] : headings) {
        if (!table.has(name)) continue;
        const Column* column = &table.column(name);
        const auto* numbers = std::get_if<Table::Numbers>(&column->values);
        if (numbers == nullptr || !std::ranges::all_of(*numbers, [](double value) { return std::isnan(value); }))
            shown.emplace_back(column, heading);
    }
    return shown;
}

/// Inside a script element, "</script>" and "<!--" are markup even within a string.
std::string script_safe(const nlohmann::json& value) {
    std::string safe;
    for (const char c : value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
        c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
}

/// Text is stored once for each distinct value, and numbers to four digits.
std::string column_json(const Column& column, std::string_view heading, bool is_filter) {
    std::string values;
    std::string levels = "null";
    if (const auto* texts = std::get_if<Table::Texts>(&column.values)) {
        NameIndex index;
        for (const std::string& text : *texts) values += fmt::format("{},", index.add(text));
        levels = script_safe(index.names());
    } else if (const auto* numbers = std::get_if<Table::Numbers>(&column.values)) {
        for (const double value : *numbers) values += std::isfinite(value) ? fmt::format("{:.4g},", value) : "null,";
    } else {
        for (const std::int64_t value : std::get<Table::Integers>(column.values)) values += fmt::format("{},", value);
    }
    if (!values.empty()) values.pop_back();
    return fmt::format(R"({{"name":{},"heading":{},"filter":{},"levels":{},"values":[{}]}})", script_safe(column.name),
                       script_safe(heading), is_filter, levels, values);
}

}  // namespace

void Page::title(std::string_view text) {
    title_ = escaped(text);
}

void Page::lead(std::string_view text) {
    for (const std::string& line : split(text, "\n")) body_ += fmt::format("<p class=\"lead\">{}</p>\n", escaped(line));
}

void Page::section(std::string_view heading) {
    body_ += fmt::format("<h2 id=\"s{}\">{}</h2>\n", ++sections_, escaped(heading));
    navigation_ += fmt::format("<a href=\"#s{}\">{}</a>", sections_, escaped(heading));
}

void Page::paragraph(std::string_view text) {
    body_ += fmt::format("<p>{}</p>\n", escaped(text));
}

void Page::preformatted(std::string_view text) {
    body_ += fmt::format("<pre tabindex=\"0\">{}</pre>\n", escaped(text));
}

void Page::checks(std::vector<Check> checks) {
    for (const std::string& warning : run_.log.warnings) checks.push_back({false, "Warning", warning + "."});
    if (checks.empty()) return;
    section("What could make this wrong");
    std::ranges::stable_sort(checks, {}, &Check::passed);
    body_ += "<ul class=\"checks\">\n";
    for (const Check& check : checks) {
        body_ += fmt::format("<li><span class=\"{}\">{}</span><div><b>{}.</b> {}</div></li>\n",
                             check.passed ? "fine" : "look", check.passed ? "fine" : "look", escaped(check.title),
                             escaped(check.text));
    }
    body_ += "</ul>\n";
}

void Page::table(const Table& table, Headings headings, std::size_t most_rows) {
    const auto shown = shown_columns(table, headings);
    const auto style = [](const Column* column) {
        return std::holds_alternative<Table::Texts>(column->values) ? "" : " class=\"number\"";
    };
    body_ += "<div class=\"scroll\" tabindex=\"0\"><table><thead><tr>";
    for (const auto& [column, heading] : shown)
        body_ += fmt::format("<th scope=\"col\"{}>{}</th>", style(column), escaped(heading));
    body_ += "</tr></thead><tbody>\n";
    for (std::size_t row = 0; row < std::min(most_rows, table.row_count()); ++row) {
        body_ += "<tr>";
        for (const auto& entry : shown) {
            std::string cell;
            for (const char c : escaped(text_at(*entry.first, row))) (cell += c) += c == '_' ? "<wbr>" : "";
            body_ += fmt::format("<td{}>{}</td>", style(entry.first), cell);
        }
        body_ += "</tr>\n";
    }
    body_ += "</tbody></table></div>\n";
    if (table.row_count() > most_rows)
        body_ += fmt::format("<p class=\"aside\">The first {} of {} rows.</p>\n", most_rows, table.row_count());
}

void Page::explorer(const Table& table, Headings headings, std::span<const std::string_view> filters) {
    std::vector<std::string> columns;
    for (const auto& [column, heading] : shown_columns(table, headings))
        columns.push_back(column_json(*column, heading, std::ranges::count(filters, column->name) > 0));
    body_ += fmt::format(
        "<div class=\"explorer\"><script type=\"application/json\">[{}]</script><noscript>This table needs JavaScript; "
        "its rows are in the TSV files "
        "beside the report.</noscript></div>\n",
        join(columns, ","));
}

void Page::figure(const std::string& name, const Svg& svg, std::string_view caption) {
    const std::string path = "figures/" + name + ".svg";
    files_[path] = svg.document(caption);
    body_ += fmt::format(
        "<figure class=\"{}\"><div class=\"scroll\" tabindex=\"0\">{}</div><figcaption>{} <span "
        "class=\"aside\">{}</span></figcaption></figure>\n",
        svg.width() > 0.7 * page_width ? "wide" : "narrow", files_[path], escaped(caption), path);
}

void Page::fold(std::string_view summary, bool open, const std::function<void()>& fill) {
    body_ += fmt::format("<details{}><summary>{}</summary>\n", open ? " open" : "", escaped(summary));
    fill();
    body_ += "</details>\n";
}

void Page::side_by_side(const std::function<void()>& fill) {
    body_ += "<div class=\"pair\">\n";
    fill();
    body_ += "</div>\n";
}

Report Page::finish(std::string_view methods) {
    section("Methods");
    const std::string seed = run_.facts.contains("seed") ? fact_of(run_, "seed") : option_of(run_, "seed");
    paragraph(fmt::format("{} All analyses used setsift {}{}.", methods, run_.version,
                          seed.empty() ? "" : " with seed " + seed));
    fold("Notes, options and what was left out", false, [&] {
        std::string text;
        for (const std::string& note : run_.log.notes) text += note + "\n";
        text += fmt::format("skipped.tsv lists {} left out\n\nsetsift {}",
                            count_of(run_.tables.at("skipped").row_count(), "item"), run_.command);
        for (const auto& [name, words] : run_.options) {
            if (words[0] != "false" && !is_one_of(name, {"out", "threads", "no-report"}))
                text += fmt::format("\n  --{} {}", name, join(words, " "));
        }
        preformatted(text);
    });
    files_["report.html"] = fmt::format(fmt::runtime(*resource("report.html")), fmt::arg("title", title_),
                                        fmt::arg("command", escaped(run_.command)), fmt::arg("navigation", navigation_),
                                        fmt::arg("body", body_), fmt::arg("style", *resource("report.css")),
                                        fmt::arg("script", *resource("report.js")));
    return std::move(files_);
}

}  // namespace setsift
