#include "report/set_results.hpp"

#include <sstream>

#include "io/delimited.hpp"
#include "io/tsv.hpp"
#include "methods/table.hpp"
#include "report/plot_data.hpp"

namespace setsift {

SetResults::SetResults(const Output& output)
    : run(output),
      results(output.tables.at("results")),
      genes(output.tables.at("genes")),
      methods(Rows(results).levels("method")),
      sets(results.row_count() / methods.size()),
      gene_index_(genes.texts("gene")) {
    std::ostringstream text;
    output.others.at("sets.gmt")(text);
    gmt_ = text.str();
    for (std::string_view rest = gmt_; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        lines_[line.substr(0, line.find('\t'))] = line;
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
}

std::vector<SetResults::Entry> SetResults::entries(const std::string& method, std::size_t count) const {
    const Rows all = Rows(results).where("method", method);
    const Rows rows = all.first(count);
    std::vector<std::string> names = all.texts("set");
    if (results.has("collection")) {
        const std::vector<std::string> collections = rows.texts("collection");
        std::vector<std::string> sorted = names;
        std::ranges::sort(sorted);
        for (std::size_t i = 0; i < rows.size(); ++i)
            names[i] = unique_name(names[i], collections[i], is_repeated(sorted, sorted_position(sorted, names[i])));
    }
    const std::array numbers{rows.numbers("size"), rows.numbers("statistic"), rows.numbers("p_value"),
                             deciding_fdr(rows), rows.numbers("effect")};
    const std::array texts{rows.texts("direction"), rows.texts("driver_genes"), rows.texts("representative")};
    std::vector<Entry> entries;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        entries.push_back({names[i], numbers[0][i], numbers[1][i], numbers[2][i], numbers[3][i], numbers[4][i],
                           texts[0][i], split(texts[1][i], ","), texts[2][i]});
    }
    return entries;
}

std::vector<SetResults::Entry> SetResults::leading(const std::string& method, std::size_t count) const {
    const Numbers fdr = deciding_fdr(Rows(results).where("method", method));
    Indices order = order_by(fdr.size(), [&](std::size_t row) { return fdr[row] >= significance_level; });
    order.resize(std::min(count, order.size()));
    return pick(entries(method, std::ranges::max(order) + 1), order);
}

std::string SetResults::option(const std::string& method, const std::string& name) const {
    std::string value = option_of(run, name);
    for (const std::string& setting : split(method, ":")) {
        if (const auto sides = split(setting, "="); sides.size() == 2 && sides[0] == name) value = sides[1];
    }
    return value;
}

Numbers SetResults::deciding_fdr(const Rows& rows) const {
    Numbers fdr = rows.numbers("fdr");
    if (!results.has(correlated_fdr_column)) return fdr;
    std::ranges::transform(fdr, rows.numbers(correlated_fdr_column), fdr.begin(),
                           [](double plain, double correlated) { return std::isnan(correlated) ? plain : correlated; });
    return fdr;
}

std::size_t SetResults::significant(const std::string& method) const {
    return static_cast<std::size_t>(std::ranges::count_if(deciding_fdr(Rows(results).where("method", method)),
                                                          [](double fdr) { return fdr < significance_level; }));
}

const MethodInfo* SetResults::info(const std::string& method) {
    const auto found = std::ranges::find(method_table(), method.substr(0, method.find(':')), &MethodInfo::name);
    return found == method_table().end() ? nullptr : *found;
}

std::string SetResults::direction_in_words(const std::string& direction) const {
    if (run.command == "ora") return "in the list";
    if (direction == "mixed") return genes.has("f") ? "differs among the classes" : "moves both ways";
    if (run.command == "prerank")
        return direction == "up" ? "at the top of the ranking" : "at the bottom of the ranking";
    const std::string case_class = fact_of(run, "case");
    if (case_class.empty()) return direction == "up" ? "rises with the outcome" : "falls with the outcome";
    return (direction == "up" ? "higher in " : "lower in ") + case_class;
}

std::string SetResults::gene_score_column(const std::string& method) const {
    if (genes.has("score")) return "score";
    if (genes.has(method + "_score")) return method + "_score";
    return genes.has("f") ? "f" : genes.has("t") ? "t" : "";
}

RankedList SetResults::ranked_genes(const std::string& method) const {
    return {genes.numbers(gene_score_column(method)), to_number(option(method, "gsea-weight")).value_or(1)};
}

Indices SetResults::gene_rows(std::span<const std::string> names) const {
    Indices rows;
    for (const std::string& name : names) {
        if (const auto row = gene_index_.find(name)) rows.push_back(*row);
    }
    return rows;
}

Indices SetResults::members(const std::string& set) const {
    std::string cell;
    append_guarded(cell, set);
    const auto line = lines_.find(cell);
    const Row cells = line == lines_.end() ? Row(2) : split_row(line->second, '\t');
    return gene_rows(std::span(cells).subspan(std::min<std::size_t>(2, cells.size())));
}

}  // namespace setsift
