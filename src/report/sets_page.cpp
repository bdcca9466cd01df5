#include "report/pages.hpp"
#include "report/set_results.hpp"

namespace setsift {
namespace {

using Entry = SetResults::Entry;
using Names = std::vector<std::string>;
constexpr std::size_t detailed_sets = 8;

std::string first_drivers(std::span<const std::string> drivers, std::size_t count) {
    return join(drivers.first(std::min(drivers.size(), count)), ", ") +
           (drivers.size() > count ? fmt::format(" +{}", drivers.size() - count) : "");
}

std::string title_of(const std::string& method) {
    const MethodInfo* info = SetResults::info(method);
    return info != nullptr ? std::string(info->title) : method == "ora" ? "the hypergeometric test" : "preranked GSEA";
}

void add_answer(Page& page, const SetResults& results) {
    const std::string& method = results.methods[0];
    const std::size_t significant = results.significant(method);
    const std::vector<Entry> top = results.leading(method, 5);
    std::string text =
        significant == 0
            ? fmt::format(
                  "No set of the {} tested is significant by {} (FDR < 0.05). The list below is a ranking of leads, "
                  "not of findings.",
                  results.sets, title_of(method))
            : fmt::format("{} of {} {} significant by {} (FDR < 0.05). The strongest is {}: {}, driven by {}.",
                          significant, count_of(results.sets, "set"), significant == 1 ? "is" : "are", title_of(method),
                          top[0].name, results.direction_in_words(top[0].direction),
                          in_words(std::span(top[0].drivers).first(std::min<std::size_t>(top[0].drivers.size(), 3))));
    page.lead(text);
    Table table{"set", "change", "drivers", "fdr"};
    for (const Entry& set : top)
        table.add_row({set.name, results.direction_in_words(set.direction), first_drivers(set.drivers, 4), set.fdr});
    page.table(table, {{"set", "Top sets"}, {"change", "Change"}, {"drivers", "Driver genes"}, {"fdr", "FDR"}});
    Names others;
    for (const std::string& other : std::span(results.methods).subspan(1))
        others.push_back(fmt::format("{} by {}", results.significant(other), other));
    if (!others.empty()) page.paragraph(fmt::format("Significant sets under the other methods: {}.", in_words(others)));
}

Svg dot_plot(const SetResults& results, const std::string& method) {
    const std::vector<Entry> top = results.leading(method, 20);
    const double largest = std::ranges::max(top, {}, &Entry::size).size;
    std::vector<RowMark> rows;
    std::vector<Series> legend;
    for (const Entry& set : top) {
        rows.push_back({set.name, -std::log10(set.p_value), direction_colour(set.direction),
                        set.fdr < significance_level, 2.5 + 5.5 * std::sqrt(set.size / largest)});
        legend.push_back({.name = results.direction_in_words(set.direction),
                          .colour = direction_colour(set.direction),
                          .mark = Mark::points});
    }
    if (std::ranges::count(rows, false, &RowMark::filled) > 0)
        legend.push_back({.name = "FDR \u2265 0.05", .colour = ink::muted, .mark = Mark::rug});
    return row_chart(rows, {"\u2212log10 p", 0, 2}, legend);
}

void add_overview(Page& page, const SetResults& results) {
    page.section("Top sets");
    std::vector<Plot> histograms;
    for (std::size_t i = 0; i < results.methods.size(); ++i) {
        const std::string& method = results.methods[i];
        const auto draw = [&] {
            page.figure(fmt::format("top_sets_{}", i + 1), dot_plot(results, method),
                        fmt::format("The first sets by {}. Larger dots are larger sets.", method));
        };
        results.methods.size() == 1 ? draw() : page.fold(fmt::format("By {}", method), i == 0, draw);
        const Axis p{"p-value", 0, 1};
        histograms.push_back({method,
                              p,
                              {"Sets"},
                              {histogram(Rows(results.results).where("method", method).numbers("p_value"), p, 20)}});
    }
    const std::size_t columns = std::min<std::size_t>(histograms.size(), 4);
    page.figure("p_values", plot_grid(histograms, columns, std::min(page_width, 400 * real(columns)), 190),
                "Without any change these are flat. Real changes add a peak near 0.");
}

void add_agreement(Page& page, const SetResults& results) {
    const Table& pairs = results.run.tables.at("agreement");
    const std::size_t count = results.methods.size();
    HeatMap map{
        .cells = {results.methods, results.methods, Numbers(count * count, NAN)}, .limit = 1, .show_values = true};
    const Numbers correlations = pairs.numbers("spearman");
    for (std::size_t i = 0, row = 0; i < count; ++i) {
        for (std::size_t k = i + 1; k < count; ++k)
            map.cells.row(i)[k] = map.cells.row(k)[i] = std::round(100 * correlations.at(row++)) / 100;
    }
    page.section("Agreement");
    page.figure("agreement", heat_map(map, std::min(page_width, 260 + 70 * real(count))),
                "Spearman's correlation between the methods' rankings.");
    page.table(results.run.tables.at("consensus"),
               {{"set", "Best across methods"},
                {"mean_rank", "Geometric mean rank"},
                {"methods_in_top_10", "Methods with it in the top 10"},
                {"methods_significant", "Methods calling it significant"}},
               10);
}

void add_groups(Page& page, const SetResults& results) {
    const std::string& method = results.methods[0];
    Names leaders;
    std::map<std::string, std::vector<Entry>> groups;
    for (Entry& set : results.entries(method)) {
        if (set.representative.empty()) continue;
        if (!groups.contains(set.representative)) leaders.push_back(set.representative);
        groups[set.representative].push_back(std::move(set));
    }
    if (leaders.size() == results.significant(method)) return;
    Table table{"set", "sets", "drivers", "others"};
    for (const std::string& leader : leaders) {
        const std::vector<Entry>& group = groups[leader];
        if (group.size() == 1) continue;
        Names others;
        for (const Entry& set : std::span(group).subspan(1)) others.push_back(set.name);
        table.add_row({leader, group.size(), first_drivers(group[0].drivers, 4), first_drivers(others, 2)});
    }
    page.section("Redundancy");
    page.paragraph(
        fmt::format("The {} sets that {} calls significant fall into {} that are driven by the same genes. These hold "
                    "more than one set:",
                    results.significant(method), method, count_of(leaders.size(), "group")));
    page.table(
        table,
        {{"set", "Representative"}, {"sets", "Sets"}, {"drivers", "Driver genes"}, {"others", "Also in the group"}},
        12);
}

void add_stability(Page& page, const SetResults& results) {
    const Rows top = Rows(results.results).where("method", results.methods[0]).first(15);
    const std::array columns{top.numbers("top10_share"), top.numbers("rank_low"), top.numbers("rank_high")};
    std::vector<RowMark> rows;
    for (const std::string& name : top.texts("set")) {
        const std::size_t i = rows.size();
        rows.push_back({.label = fmt::format("{} ({})", name, percent(columns[0][i])),
                        .value = real(i + 1),
                        .interval = {columns[1][i], columns[2][i]}});
    }
    page.section("Stability");
    page.figure("stability", row_chart(rows, {"Rank", 0, 10}),
                fmt::format("Each set's rank by {}, and its range in 90% of {} half-samples. In brackets: how often it "
                            "stayed in the top 10.",
                            results.methods[0], option_of(results.run, "stability")));
}

void add_table(Page& page, const SetResults& results) {
    Table table;
    for (const Table::Column& column : results.results.columns()) {
        if (column.name != "driver_genes" && column.name != "leading_edge" && column.name != "fdr")
            table.add_column(column.name, column.values);
    }
    table.add_column("fdr", results.deciding_fdr(Rows(results.results)));
    Names drivers;
    for (const std::string& genes : results.results.texts("driver_genes"))
        drivers.push_back(first_drivers(split(genes, ","), 4));
    table.add_column("drivers", std::move(drivers));
    page.section("All results");
    page.explorer(table,
                  {{"method", "Method"},
                   {"collection", "Collection"},
                   {"rank", "Rank"},
                   {"set", "Set"},
                   {"size", "Size"},
                   {"statistic", "Statistic"},
                   {"nes", "NES"},
                   {"p_value", "p"},
                   {"fdr", "FDR"},
                   {"direction", "Direction"},
                   {"component", "Component"},
                   {"drivers", "Driver genes"}},
                  std::array<std::string_view, 3>{"method", "collection", "direction"});
}

std::string methods_paragraph(const SetResults& results) {
    const Output& run = results.run;
    Names tests;
    for (const std::string& method : results.methods) {
        const MethodInfo* info = SetResults::info(method);
        std::string details(info != nullptr   ? info->citation
                            : method == "ora" ? "one-sided"
                                              : "Subramanian et al. 2005, PNAS 102:15545, with multilevel p-values "
                                                "after Korotkevich et al. 2021, bioRxiv 060012");
        const double draws = results.results.has("permutations")
                                 ? Rows(results.results).where("method", method).numbers("permutations").back()
                                 : NAN;
        if (!std::isnan(draws)) details += fmt::format("; {} labellings of the samples", draws);
        for (const auto& [name, words] : run.options) {
            if (name.starts_with((info != nullptr ? std::string(info->name) : "gsea") + "-"))
                details += fmt::format("; {} {}", name.substr(name.find('-') + 1), results.option(method, name));
        }
        tests.push_back(fmt::format("{} ({})", title_of(method), details));
    }
    const bool has_gsea =
        std::ranges::any_of(results.methods, [](const std::string& method) { return method.starts_with("gsea"); });
    Names collections;
    for (const std::string& path : run.options.contains("sets") ? run.options.at("sets") : Names())
        collections.push_back(std::filesystem::path(path).filename());
    return fmt::format(
        "{}We tested {}{} with {} to {} measured members, for {}, by {}. P-values were adjusted within each method by "
        "the Benjamini-Hochberg procedure{}.{}",
        preparation_in_words(run), count_of(results.sets, "gene set"),
        collections.empty() ? "" : " from " + in_words(collections), option_of(run, "min-size"),
        option_of(run, "max-size"), fact_of(run, "comparison"), in_words(tests),
        has_gsea ? ", except that GSEA has its own FDR" : "",
        results.results.has(correlated_fdr_column) ? " For camera, sets were ranked with a fixed correlation between "
                                                     "genes, and the FDR allows for each set's estimated one."
                                                   : "");
}

std::string capitalised(std::string text) {
    if (text.starts_with("the ") || text.starts_with("a ") || text.starts_with("any "))
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

}  // namespace

Report sets_report(const Output& run) {
    const SetResults results(run);
    Page page(run);
    page.title(capitalised(fact_of(run, "comparison")));
    add_answer(page, results);
    page.checks(automatic_checks(results));
    add_overview(page, results);
    if (results.methods.size() > 1) add_agreement(page, results);
    add_groups(page, results);
    if (results.results.has("top10_share")) add_stability(page, results);
    page.section("Set by set");
    std::size_t number = 0;
    for (const Entry& set : results.leading(results.methods[0], detailed_sets)) {
        ++number;
        page.fold(fmt::format("{}. {}", number, set.name), number == 1,
                  [&] { add_set_figures(page, results, results.methods[0], set, number); });
    }
    add_table(page, results);
    attach_exports(page, results);
    return page.finish(methods_paragraph(results));
}

Report named_sets_report(const Output& run, std::span<const std::string> names, const std::string& asked_method) {
    const SetResults results(run);
    const std::string& method = asked_method.empty() ? results.methods[0] : asked_method;
    if (std::ranges::count(results.methods, method) == 0)
        refuse("--method is {}, but the results are of {}", quote(method), examples(results.methods, 12));
    const std::vector<Entry> sets = results.entries(method);
    Page page(run);
    page.title(capitalised(fact_of(run, "comparison")));
    std::size_t number = 0;
    for (const std::string& name : names) {
        const auto set = std::ranges::find(sets, name, &Entry::name);
        if (set == sets.end()) {
            Names alike;
            for (const Entry& other : sets) {
                if (simplified(other.name).find(simplified(name)) != std::string::npos) alike.push_back(other.name);
            }
            refuse("no tested set is called {}; {}", quote(name),
                   alike.empty() ? "skipped.tsv lists those that were left out" : "there are " + examples(alike));
        }
        page.section(name);
        add_set_figures(page, results, method, *set, ++number);
    }
    return page.finish(methods_paragraph(results));
}

}  // namespace setsift
