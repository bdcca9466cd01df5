#include <cmath>

#include "lists/list_options.hpp"
#include "rank/results.hpp"
#include "stats/distributions.hpp"

namespace setsift {

RankResult ora(std::span<const std::string> genes, std::span<const std::string> universe, const GeneSets& sets,
               const OraOptions& options) {
    validate(options);
    require_sets(sets);
    if (genes.empty()) refuse("--genes is required");
    if (universe.empty())
        refuse("--universe is required: every gene that could have been in the list, such as all that were tested");
    RankResult result;
    Log& log = result.log;
    Catalogue catalogue = make_catalogue(sets, universe, log);
    const GeneRows named = name_genes(universe, {}, catalogue, options.data, log);
    const MatchedSets matched = match_sets(catalogue, named.genes, options.limits, log);

    // A listed name may be the universe's own, or the gene that it was mapped to.
    const auto wanted = sorted_distinct(std::vector(genes.begin(), genes.end()));
    std::vector<bool> found(wanted.size() + 1);
    Numbers listed(named.genes.size());
    for (std::size_t gene = 0; gene < listed.size(); ++gene) {
        std::vector<std::string> names = pick(universe, named.rows[gene]);
        names.push_back(named.genes[gene]);
        for (const std::string& name : names) {
            const std::uint32_t position = sorted_position(wanted, name);
            found[position] = true;
            if (position < wanted.size()) listed[gene] = 1;
        }
    }
    const auto outside = pick(wanted, indices_where(wanted.size(), [&](std::size_t i) { return !found[i]; }));
    if (2 * outside.size() > wanted.size())
        refuse(
            "{} of the {} listed genes are not in the universe; both must name genes alike. The list has {}, and the "
            "universe {}",
            outside.size(), wanted.size(), examples(outside, 3), examples(universe, 3));
    if (!outside.empty())
        warn(log, "left out {} of the list that the universe lacks: {}", count_of(outside.size(), "gene"),
             examples(outside));
    for (const std::string& gene : outside)
        log.skipped.push_back({"gene", gene, "in the list, but not in the universe"});
    const double total = real(listed.size());
    const double drawn = sum(listed);
    if (drawn == total) refuse("the list holds the whole universe, so nothing can be over-represented");

    Scores scores{.gene_evidence = listed};
    Table::Integers overlaps;
    for (std::size_t set = 0; set < matched.size(); ++set) {
        Indices& overlap = scores.drivers.emplace_back();
        std::ranges::copy_if(matched.members[set], std::back_inserter(overlap),
                             [&](std::size_t gene) { return listed[gene] == 1; });
        const double size = real(matched.members[set].size());
        const double expected = size * drawn / total;
        const double spread = expected * (1 - drawn / total) * (total - size) / (total - 1);
        scores.statistic.push_back(real(overlap.size()) / expected);
        scores.p_value.push_back(std::max(least_p, hypergeometric_upper(real(overlap.size()), size, drawn, total)));
        scores.z.push_back(spread > 0 ? (real(overlap.size()) - expected) / std::sqrt(spread) : 0);
        overlaps.push_back(std::ssize(overlap));
    }
    scores.details.add_column("overlap", std::move(overlaps));
    result.methods = {describe_scores("ora", scores, matched, {named.genes, {}})};
    result.comparison = fmt::format("a list of {} genes against a universe of {}", drawn, total);
    result.genes.add_column("gene", named.genes);
    result.genes.add_column("listed", std::move(listed));
    record_sets(matched, result);
    return result;
}

}  // namespace setsift
