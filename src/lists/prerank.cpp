#include <cmath>

#include "kernels/enrichment.hpp"
#include "lists/gene_set_null.hpp"
#include "lists/list_options.hpp"
#include "lists/rank_column.hpp"
#include "rank/results.hpp"
#include "stats/walk.hpp"
#include "support/checksum.hpp"

namespace setsift {
namespace {

/// One score for each gene, falling. Equal scores are ordered by a hash of the name: file order would make results
/// depend on the file, and alphabetical order would bunch gene families.
Matrix ranked_genes(const Expression& table, Catalogue& catalogue, const PrerankOptions& options, const Runner& runner,
                    Log& log) {
    Matrix column = ranking_column(table, options.rank_by, log);
    if (options.data.collapse == Collapse::automatic && 2 * sorted_distinct(column.rows).size() <= column.rows.size())
        refuse(
            "{}: names most genes twice or more, as when contrasts are stacked; keep one contrast, or give --collapse",
            table.source);
    GeneRows genes = name_genes(column.rows, table.other_names, catalogue, options.data, log);
    const Collapse rule = options.data.collapse == Collapse::automatic ? Collapse::abs_max : options.data.collapse;
    const Matrix scores = learn_recipe(std::move(column), std::move(genes), {.collapse = rule}, runner, log).values;
    std::vector<std::pair<double, std::uint64_t>> keys;
    for (std::size_t gene = 0; gene < scores.rows.size(); ++gene)
        keys.emplace_back(-scores.values[gene], hash64(scores.rows[gene]));
    const Indices order = ascending_order(keys);
    return {pick(scores.rows, order), scores.columns, pick(scores.values, order)};
}

Ends check_scores(const Numbers& scores, Log& log) {
    if (scores.front() == scores.back()) refuse("every gene has the score {}, so there is no ranking", scores.front());
    const std::size_t tied = scores.size() - sorted_distinct(scores).size();
    if (tied > 0) {
        (20 * tied > scores.size() ? log.warnings : log.notes)
            .push_back(fmt::format(
                "{} of {} scores repeat another; ties are put in a fixed pseudo-random order, whatever the file's",
                tied, scores.size()));
    }
    if (scores.size() <= 2000)
        warn(log,
             "the ranking has only {} genes. It should hold every tested gene, not only the significant ones; for "
             "those, use ora",
             scores.size());
    if (scores.back() < 0 && scores.front() > 0) return Ends::both;
    warn(log, "all scores have one sign, so sets were tested only for enrichment among the {} scores",
         scores.front() > 0 ? "highest" : "lowest");
    return scores.front() > 0 ? Ends::top : Ends::bottom;
}

}  // namespace

RankResult prerank(Expression table, const GeneSets& sets, const PrerankOptions& options, const Context& context) {
    validate(options);
    require_sets(sets);
    const Runner runner(context);
    RankResult result;
    Catalogue catalogue = make_catalogue(sets, table.matrix.rows, result.log);
    const Matrix genes = ranked_genes(table, catalogue, options, runner, result.log);
    const Ends ends = check_scores(genes.values, result.log);
    const MatchedSets matched = match_sets(catalogue, genes.rows, options.limits, result.log);
    const RankedList ranked(genes.values, options.weight);

    Scores scores{.gene_evidence = genes.values, .is_signed = true};
    std::vector<EnrichmentTest> tests;
    Table::Texts leading_edges;
    for (std::size_t set = 0; set < matched.size(); ++set) {
        const Walk walk = walk_set(matched.members[set], ranked.steps());
        const bool positive =
            ends == Ends::top || (ends == Ends::both && walk.peak + walk.trough > kernels::peak_margin);
        tests.push_back({matched.members[set].size(), positive ? walk.peak : walk.trough});
        scores.drivers.push_back(ranked.leading_edge(matched.members[set], walk, positive));
        leading_edges.push_back(join(pick(genes.rows, scores.drivers.back()), ","));
    }
    Numbers signed_steps = ranked.steps();
    std::ranges::transform(signed_steps, genes.values, signed_steps.begin(),
                           [](double step, double score) { return score < 0 ? -step : step; });
    test_enrichment(signed_steps, ends, tests, options.seed, runner);

    Numbers nes;
    Numbers errors;
    for (const EnrichmentTest& test : tests) {
        scores.statistic.push_back(test.score);
        scores.p_value.push_back(test.p_value);
        scores.z.push_back(std::isnan(test.nes) ? 0 : std::abs(test.nes));
        nes.push_back(test.nes);
        errors.push_back(test.log2_error);
    }
    Numbers holm = holm_adjusted(scores.p_value);
    scores.details.add_column("nes", std::move(nes));
    scores.details.add_column("fwer", std::move(holm));
    scores.details.add_column("leading_edge", std::move(leading_edges));
    scores.details.add_column("log2err", std::move(errors));
    result.methods = {describe_scores("prerank", scores, matched, {genes.rows, genes.values})};
    result.comparison = fmt::format("{} ranked by {}", count_of(genes.rows.size(), "gene"), genes.columns[0]);
    result.genes.add_column("gene", genes.rows);
    result.genes.add_column("score", genes.values);
    record_sets(matched, result);
    return result;
}

}  // namespace setsift
