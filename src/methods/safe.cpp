#include <cmath>

#include "kernels/set_sums.hpp"
#include "methods/method.hpp"

namespace setsift {
namespace {

/// SAFE (Barry et al. 2005): the sum of the members' ranks of |t| among all genes.
class Safe : public Method, PermutedStatistic {
public:
    using Method::Method;

    NullRequest request() const override { return {this, input_.permutations}; }
    GeneNeeds needs() const override { return {.all_genes = true}; }

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        kernels::partial_correlation(panel, true, work.gene_scores);
        kernels::rank_lanes(work.gene_scores, kernels::Ties::centred_mean, work.ranking, work.gene_scores);
        kernels::sum_by_set(work.gene_scores, scored.sets, false, out);
    }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permutation_scores(null);
        Numbers magnitudes = fits_.t;
        for (double& t : magnitudes) t = std::abs(t);
        scores.gene_evidence = mean_ranks(magnitudes);
        scores.statistic = for_each_set(sets_, [&](Members set) { return sum_over(set, scores.gene_evidence); });
        return scores;
    }
};

}  // namespace

extern const MethodInfo safe_method{.name = "safe",
                                    .title = "SAFE",
                                    .citation = "Barry et al. 2005, Bioinformatics 21:1943",
                                    .in_hua2014 = true,
                                    .make = make_method<Safe>};

}  // namespace setsift
