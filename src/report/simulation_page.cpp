#include <numbers>

#include "report/pages.hpp"

// Figures 2 to 8 of Hua et al.
namespace setsift {
namespace {

constexpr std::string_view citation = "Hua et al. 2014, Cancer Informatics 13(S1):1";

Numbers logged(Numbers values, double added) {
    for (double& value : values) value = std::log10(value + added);
    return values;
}

Plot mixture_plot(const Rows& model, const Rows& bins) {
    const auto field = [&](std::string_view name) { return model.numbers(name).at(0); };
    const Numbers starts = bins.numbers("from");
    Series bars{.x = starts,
                .y = bins.numbers("samples"),
                .colour = ink::faint,
                .mark = Mark::bars,
                .bar_width = bins.numbers("to").at(0) - starts[0]};
    for (double& x : bars.x) x += bars.bar_width / 2;
    Plot plot{fmt::format("{} (error {})", model.texts("gene")[0], percent(field("bayes_error"))),
              {"Expression"},
              {"Samples"},
              {bars}};
    for (const bool high : {false, true}) {
        const double centre = field(high ? "mean1" : "mean0");
        const double spread = field(high ? "sd1" : "sd0");
        const double area = (high ? 1 - field("weight0") : field("weight0")) * sum(bars.y) * bars.bar_width;
        Series& curve = plot.series.emplace_back(
            Series{.name = high ? "high class" : "low class", .colour = high ? ink::up : ink::down});
        for (int i = 0; i <= 120; ++i) {
            const double x = curve.x.emplace_back(starts[0] + i * bars.bar_width * real(starts.size()) / 120);
            curve.y.push_back(area * std::exp(-square((x - centre) / spread) / 2) /
                              (spread * std::sqrt(2 * std::numbers::pi)));
        }
    }
    return plot;
}

void add_models(Page& page, const Output& run) {
    const Table& models = run.tables.at("models");
    if (models.row_count() == 0) return;
    page.section("Master genes");
    const Numbers errors = models.numbers("bayes_error");
    std::vector<Plot> mixtures;
    for (const std::uint32_t row : ascending_order(errors)) {
        const std::string& gene = models.texts("gene")[row];
        if (mixtures.size() < 8)
            mixtures.push_back(
                mixture_plot(Rows(models).where("gene", gene), Rows(run.tables.at("histograms")).where("gene", gene)));
    }
    page.figure("mixtures", plot_grid(mixtures, 4, page_width, 190),
                "The master genes of lowest Bayes error, with their fitted mixtures.");

    std::vector<Plot> properties;
    for (const auto& [column, title] : Page::Headings{{"shape_balance", "log10 shape balance"},
                                                      {"fold_change", "Fold change"},
                                                      {"connectivity", "log10 (connectivity + 1)"},
                                                      {"popularity", "log10 (popularity + 1)"}}) {
        const auto values_in = [column = column](const Table& table) {
            return column == "fold_change" ? table.numbers(column)
                                           : logged(table.numbers(column), column == "shape_balance" ? 0 : 1);
        };
        const Numbers all = run.tables.contains("genes") ? values_in(run.tables.at("genes")) : Numbers();
        Axis x{std::string(title), 0, 0};
        x.include(values_in(models));
        x.include(all);
        Plot& plot = properties.emplace_back(Plot{"", x, {"Master genes"}, {histogram(values_in(models), x, 16)}});
        if (all.empty()) continue;
        const Series shape = histogram(all, x, 16);
        Series& line = plot.series.emplace_back(Series{"all genes, to scale", shape.x, Numbers(16), ink::up});
        add_scaled(line.y, real(models.row_count()) / real(all.size()), shape.y);
    }
    page.figure("figure_2_properties", plot_grid(properties, 4, page_width, 190),
                "The properties of the models (Figure 2 of the paper).");
    Series points{.x = models.numbers("prior"), .y = errors, .mark = Mark::points};
    std::ranges::transform(points.y, points.x, points.y.begin(), std::divides());
    page.figure("figure_3_bayes_error",
                plot_grid({{"", {"Prior of the smaller class", 0.1, 0.5}, {"Bayes error / prior", 0, 0}, {points}}}, 1,
                          460, 260),
                "How cleanly each master gene splits the cohort (Figure 3).");
    page.explorer(models,
                  {{"gene", "Gene"},
                   {"bayes_error", "Bayes error"},
                   {"prior", "Prior"},
                   {"fold_change", "Fold change"},
                   {"shape_balance", "Shape balance"},
                   {"popularity", "Sets"},
                   {"connectivity", "Connectivity"}},
                  {});
}

/// A panel for each level of one column, and in it a line for each level of another.
template <class Line>
Svg facets(const Rows& rows, std::string_view panel_column, std::string_view line_column, const Axis& x, const Axis& y,
           Line line_of) {
    const auto label = [](std::string_view column, const std::string& level) {
        return column == "sample_size" ? level + " samples" : level;
    };
    std::vector<Plot> plots;
    for (const std::string& panel : rows.levels(panel_column)) {
        Plot& plot = plots.emplace_back(Plot{label(panel_column, panel), x, y, {}});
        for (const std::string& level : rows.levels(line_column)) {
            Series series = line_of(rows.where(panel_column, panel).where(line_column, level));
            plot.series.push_back(
                nth_line(plot.series.size(), label(line_column, level), std::move(series.x), std::move(series.y)));
        }
    }
    const std::size_t columns = std::min<std::size_t>(plots.size(), plots.size() <= 3 ? 3 : 4);
    return plot_grid(plots, columns, std::min(page_width, 460 * real(columns)), columns == 4 ? 200 : 280);
}

void add_success(Page& page, const Output& run) {
    const Rows top_k(run.tables.at("top_k"));
    if (top_k.size() == 0) return;
    page.section("Finding the truth");
    const auto curve = [](const Rows& rows) { return Series{.x = rows.numbers("k"), .y = rows.numbers("share")}; };
    const Axis k{"Top k sets", 0, 100};
    const Axis share{"Share of runs", 0, 1};
    std::size_t number = 0;
    for (const std::string& truth : top_k.levels("truth")) {
        const Rows rows = top_k.where("truth", truth);
        page.figure(fmt::format("figure_4_methods_{}", ++number),
                    facets(rows, "sample_size", "method", k, share, curve),
                    fmt::format("Runs with a true set among the top k, under the {} truth (Figure 4).", truth));
        if (rows.levels("sample_size").size() < 2) continue;
        page.figure(fmt::format("figure_5_sample_sizes_{}", number),
                    facets(rows, "method", "sample_size", k, share, curve), "The same, by method (Figure 5).");
    }
}

void add_repeatability(Page& page, const Output& run) {
    const std::string truth = Rows(run.tables.at("summary")).texts("truth").at(0);
    const Rows by_model = Rows(run.tables.at("by_model")).where("truth", truth);
    page.section("Repeatability");
    if (by_model.levels("model").size() > 1 && by_model.numbers("runs")[0] > 1) {
        const Axis spread{"log10 (SD of best rank + 1)", 0, 3.2};
        page.figure(
            "figure_6_rank_spread",
            facets(by_model, "method", "sample_size", spread, {"Models", 0, 0},
                   [&](const Rows& rows) { return histogram(logged(rows.numbers("sd_best_rank"), 1), spread, 8); }),
            "How much the true sets' rank varies between repeats of a model (Figure 6).");
        const Axis overlap{"Sets shared by two top tens", 0, 10};
        page.figure("figure_7_overlap",
                    facets(by_model, "method", "sample_size", overlap, {"Models", 0, 0},
                           [&](const Rows& rows) { return histogram(rows.numbers("overlap"), overlap, 10); }),
                    "How much of the top ten repeats within a model (Figure 7).");
    }
    const auto cumulative = [](const Rows& rows) {
        Series steps{.x = {0}, .y = {0}};
        const Numbers shares = rows.numbers("cumulative_share");
        for (const double position : rows.numbers("position")) {
            steps.y.insert(steps.y.end(), {steps.y.back(), shares[steps.x.size() / 2]});
            steps.x.insert(steps.x.end(), 2, position);
        }
        return steps;
    };
    page.figure(
        "figure_8_file_order",
        facets(Rows(run.tables.at("positions")).where("truth", truth), "method", "sample_size",
               {"Position in the set file"}, {"Share of selections", 0, 1}, cumulative),
        "Top-ten selections up to each position in the file. An early rise means that file order decides (Figure 8).");
    page.fold("Overlap within and across models", false, [&] {
        page.table(run.tables.at("stability"),
                   {{"truth", "Truth"},
                    {"sample_size", "Samples"},
                    {"method", "Method"},
                    {"overlap_within", "Shared within a model"},
                    {"overlap_across", "Shared by any two runs"},
                    {"file_order_bias", "File-order bias"}},
                   200);
    });
}

std::string models_in_words(const Output& run) {
    return fmt::format(
        "{}A mixture of two Gaussians was fitted to each gene by EM, and {} chosen as hybrid data models ({}).",
        preparation_in_words(run),
        run.tables.at("models").row_count() == 1
            ? "1 master gene was"
            : fmt::format("{} master genes were", run.tables.at("models").row_count()),
        citation);
}

}  // namespace

Report models_report(const Output& run) {
    Page page(run);
    page.title("Master genes of the cohort");
    page.lead(
        fmt::format("Of {}, {} split the cohort cleanly enough to stand for a phenotype. setsift simulate uses them to "
                    "find which method suits this cohort.",
                    count_of(run.tables.at("genes").row_count(), "gene"), run.tables.at("models").row_count()));
    page.checks({});
    add_models(page, run);
    return page.finish(models_in_words(run));
}

Report simulation_report(const Output& run) {
    const Table& summary = run.tables.at("summary");
    Page page(run);
    page.title("Which method finds the truth in this cohort?");
    page.lead(fact_of(run, "conclusion"));
    page.checks(
        {{false, "The truth is made up",
          "A simulated phenotype follows one or two genes, or a shift in one set. A real one may be harder to find."}});
    page.section("Summary");
    page.explorer(summary,
                  {{"truth", "Truth"},
                   {"sample_size", "Samples"},
                   {"method", "Method"},
                   {"runs", "Runs"},
                   {"top_1", "Top 1"},
                   {"top_5", "Top 5"},
                   {"top_5_low", "95% from"},
                   {"top_5_high", "to"},
                   {"top_10", "Top 10"},
                   {"top_20", "Top 20"},
                   {"false_positive_rate", "False positives"}},
                  std::array<std::string_view, 1>{"truth"});
    add_success(page, run);
    add_repeatability(page, run);
    add_models(page, run);
    return page.finish(
        fmt::format("{} Studies of {} samples were drawn without replacement and labelled under the {} truth, and "
                    "their gene sets were ranked by {}. "
                    "Intervals allow for the grouping of runs by model.",
                    run.tables.at("models").row_count() > 0 ? models_in_words(run)
                                                            : fmt::format("The design follows {}.", citation),
                    in_words(Rows(summary).levels("sample_size")), in_words(Rows(summary).levels("truth")),
                    in_words(Rows(summary).levels("method"))));
}

}  // namespace setsift
