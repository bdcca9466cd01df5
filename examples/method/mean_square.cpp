#include "kernels/set_sums.hpp"
#include "methods/method.hpp"

namespace setsift {
namespace {

/// The mean over a set of each gene's squared correlation with the outcome.
class MeanSquare : public Method, PermutedStatistic {
public:
    using Method::Method;

    NullRequest request() const override { return {this, input_.permutations}; }

    // Sixteen labellings at a time. Any quantity that rises with the statistic will do.
    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        for (const std::uint32_t gene : scored.genes) {
            for (std::size_t lane = 0; lane < Lanes::count; ++lane)
                work.gene_scores[gene][lane] = panel.correlation[gene][lane] * panel.correlation[gene][lane];
        }
        kernels::sum_by_set(work.gene_scores, scored.sets, false, out);
    }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permutation_scores(null);
        for (std::size_t gene = 0; gene < problem_.genes(); ++gene)
            scores.gene_evidence.push_back(fits_.total[gene] > 0 ? fits_.explained[gene] / fits_.total[gene] : 0);
        scores.statistic = for_each_set(sets_, [&](Members set) { return mean_over(set, scores.gene_evidence); });
        return scores;
    }
};

}  // namespace

extern const MethodInfo mean_square_method{
    .name = "mean-square", .title = "the mean squared correlation", .make = make_method<MeanSquare>};

}  // namespace setsift
