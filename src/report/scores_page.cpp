#include "report/pages.hpp"
#include "report/plot_data.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_mapped_sets = 50;

/// Each row follows the one most like it, so that sets which move together stand together.
Indices chained_by_correlation(const std::vector<Numbers>& rows) {
    Indices order = first_indices(rows.size());
    for (auto next = order.begin() + 1; next < order.end(); ++next) {
        std::iter_swap(next, std::ranges::max_element(next, order.end(), {}, [&](std::uint32_t row) {
                           return dot(rows[*(next - 1)], rows[row]);
                       }));
    }
    return order;
}

/// The sheet's `class`, or else its first column with a few values.
std::vector<std::string> classes_of(const Output& run) {
    if (!run.tables.contains("samples")) return {};
    const Table& samples = run.tables.at("samples");
    if (samples.has("class")) return samples.texts("class");
    for (const Table::Column& column : std::span(samples.columns()).subspan(1)) {
        if (const std::size_t levels = Rows(samples).levels(column.name).size(); levels > 1 && levels <= 8)
            return samples.texts(column.name);
    }
    return {};
}

}  // namespace

Report scores_report(const Output& run) {
    const Table& scores = run.tables.at("scores");
    std::vector<const Table::Numbers*> columns;
    std::vector<std::string> samples;
    for (const Table::Column& column : std::span(scores.columns()).subspan(1)) {
        columns.push_back(&std::get<Table::Numbers>(column.values));
        samples.push_back(column.name);
    }
    const std::vector<std::string> classes = classes_of(run);
    const Indices drawn = drawn_samples(classes.empty() ? first_indices(samples.size()) : ascending_order(classes));
    std::vector<Numbers> rows(scores.row_count());
    Numbers spreads;
    for (std::size_t set = 0; set < rows.size(); ++set) {
        for (const std::uint32_t sample : drawn) rows[set].push_back((*columns[sample])[set]);
        spreads.push_back(standard_deviation(rows[set]));
    }
    // Rounded, since plage gives every set the same spread but for rounding.
    Indices shown = order_by(rows.size(), [&](std::size_t set) { return -static_cast<float>(spreads[set]); });
    shown.resize(std::min(shown.size(), most_mapped_sets));
    for (const std::uint32_t set : shown) {
        const double centre = mean(rows[set]);
        for (double& value : rows[set]) value = spreads[set] > 0 ? (value - centre) / spreads[set] : 0;
    }
    shown = pick(shown, chained_by_correlation(pick(rows, shown)));

    HeatMap map{{pick(std::get<Table::Texts>(scores.columns()[0].values), shown), pick(samples, drawn), {}},
                "standard deviations from the set's mean"};
    for (const std::uint32_t set : shown)
        map.cells.values.insert(map.cells.values.end(), rows[set].begin(), rows[set].end());
    if (!classes.empty()) map.groups = pick(classes, drawn);

    const std::string method = option_of(run, "method");
    const std::map<std::string, std::string_view> sources{
        {"mean", "the mean of its genes"},
        {"svd", "the projection on its first principal component"},
        {"zscore", "the combined z-score (Lee et al. 2008, PLoS Comput Biol 4:e1000217)"},
        {"plage", "PLAGE (Tomfohr et al. 2005, BMC Bioinformatics 6:225)"},
        {"ssgsea", "single-sample GSEA (Barbie et al. 2009, Nature 462:108)"},
        {"gsva", "GSVA (H\u00e4nzelmann et al. 2013, BMC Bioinformatics 14:7)"}};
    Page page(run);
    page.title(fmt::format("{} in {}", count_of(rows.size(), "gene set"), count_of(samples.size(), "sample")));
    page.lead(fmt::format(
        "Each set has a {} score in each sample.{}", method,
        method == "mean" ? "" : " Scores are relative to these samples: adding or removing one changes the others'."));
    page.checks({});
    page.section("Scores");
    page.figure(
        "scores", heat_map(map),
        fmt::format(
            "{}, with alike ones together{}.",
            shown.size() < rows.size() ? fmt::format("The {} sets that vary most", shown.size()) : "All sets",
            drawn.size() < samples.size() ? fmt::format(", in an even choice of {} samples", drawn.size()) : ""));
    return page.finish(fmt::format("{}Each gene set with {} to {} measured members was scored in each sample by {}.",
                                   preparation_in_words(run), option_of(run, "min-size"), option_of(run, "max-size"),
                                   sources.at(method)));
}

}  // namespace setsift
