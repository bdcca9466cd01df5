#include "report/plot_data.hpp"
#include "report/set_results.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_drivers = 12;
constexpr std::size_t most_mapped_genes = 30;

Svg running_score(const RankedList& ranked, const Indices& members, std::string_view ranked_by,
                  std::string_view colour) {
    const Indices positions = sorted_distinct(pick(ascending_order(ranked.genes()), members));
    const double genes = real(ranked.genes().size());
    const double total = sum_over(positions, ranked.steps());
    Series walk{.x = {0}, .y = {0}, .colour = colour};
    double height = 0;
    for (std::size_t i = 0; i < positions.size() && total > 0; ++i) {
        const double misses = real(positions[i] - i) / std::max(genes - real(positions.size()), 1.0);
        walk.x.insert(walk.x.end(), 2, positions[i]);
        walk.y.push_back(height - misses);
        walk.y.push_back((height += ranked.steps()[positions[i]] / total) - misses);
    }
    walk.x.push_back(genes);
    walk.y.push_back(0);
    const auto [least, most, missing] = extent_of(walk.y);
    const Series hits{.x = {positions.begin(), positions.end()}, .colour = ink::text, .mark = Mark::rug};
    return plot_grid({{"",
                       {fmt::format("Rank of gene, by {}", ranked_by), 0, genes},
                       {"Running score", least - 0.12 * (most - least), most},
                       {walk, hits}}},
                     1, 520, 290);
}

}  // namespace

void add_set_figures(Page& page, const SetResults& results, const std::string& method, const SetResults::Entry& set,
                     std::size_t number) {
    const std::string prefix = fmt::format("set_{:02}_", number);
    const std::string column = results.gene_score_column(method);
    const auto named = std::span(set.drivers).first(std::min<std::size_t>(set.drivers.size(), 60));
    page.paragraph(fmt::format(
        "{} genes, {}; p = {} and FDR = {} by {}. {} {}{}.", set.size, results.direction_in_words(set.direction),
        readable(set.p_value), readable(set.fdr), method, column.empty() ? "Listed:" : "Driven by",
        named.empty() ? "no gene" : join(named, ", "),
        named.size() < set.drivers.size() ? fmt::format(" and {} more", set.drivers.size() - named.size()) : ""));
    if (column.empty()) return;
    const Numbers scores = results.genes.numbers(column);
    const std::string ranked_by = column.ends_with("_score") ? "GSEA's metric" : column;
    const Indices members = results.members(set.name);
    const Indices drivers = results.gene_rows(set.drivers);
    page.side_by_side([&] {
        page.figure(prefix + "running_score",
                    running_score(results.ranked_genes(method), members, ranked_by, direction_colour(set.direction)),
                    fmt::format("The running score of {}. Ticks mark its genes.", set.name));
        std::vector<RowMark> rows;
        for (const std::uint32_t gene : std::span(drivers).first(std::min(drivers.size(), most_drivers))) {
            rows.push_back({.label = results.genes.texts("gene")[gene],
                            .value = scores[gene],
                            .colour = scores[gene] > 0 ? ink::up : ink::down,
                            .interval = {0, scores[gene]}});
        }
        if (!rows.empty())
            page.figure(
                prefix + "drivers",
                row_chart(rows, {fmt::format("The gene's {}", column.ends_with("_score") ? "GSEA metric" : column)}, {},
                          370),
                "The genes that drive it, strongest first.");
    });
    if (!results.run.tables.contains("shades") || members.empty()) return;

    Indices shown = members;
    std::ranges::stable_sort(shown, {}, [&](std::uint32_t gene) {
        return std::pair(std::ranges::find(drivers, gene) - drivers.begin(), -std::abs(scores[gene]));
    });
    shown.resize(std::min(shown.size(), most_mapped_genes));
    std::ranges::stable_sort(shown, {}, [&](std::uint32_t gene) { return -scores[gene]; });
    HeatMap map{decode_shades(results.run.tables.at("shades"), shown), "standard deviations from the gene's mean"};
    map.groups = Rows(results.run.tables.at("samples")).where("drawn", "yes").texts("class");
    std::ranges::replace(map.groups, "", "samples, by rising outcome");
    page.figure(
        prefix + "heat_map", heat_map(map),
        fmt::format("{} of {}, in each sample{}.",
                    shown.size() < members.size() ? fmt::format("The {} leading genes", shown.size()) : "The genes",
                    set.name,
                    map.groups.size() < results.run.tables.at("samples").row_count()
                        ? fmt::format(" of an even choice of {}", map.groups.size())
                        : ""));
}

}  // namespace setsift
