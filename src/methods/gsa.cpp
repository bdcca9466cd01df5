#include <cmath>

#include "kernels/set_sums.hpp"
#include "methods/fudge.hpp"

namespace setsift {
namespace {

/// One sign's part of each t, standardised over the catalogue, which holds a gene once for each set that holds it.
Numbers standardised_part(const Problem& problem, NumberSpan t, double sign) {
    Numbers parts(t.size());
    double count = 0;
    double total = 0;
    for (const std::uint32_t gene : problem.members()) {
        parts[gene] = std::max(sign * t[gene], 0.0);
        count += problem.popularity()[gene];
        total += problem.popularity()[gene] * parts[gene];
    }
    double squares = 0;
    for (const std::uint32_t gene : problem.members())
        squares += problem.popularity()[gene] * square(parts[gene] - total / count);
    for (double& part : parts) part = squares > 0 ? (part - total / count) / std::sqrt(squares / (count - 1)) : 0;
    return parts;
}

/// GSA (Efron and Tibshirani 2007): the larger of a set's mean positive and mean negative t, each restandardised.
class Gsa : public Method, PermutedStatistic {
public:
    explicit Gsa(const MethodInput& input) : Method(input), t_(problem_, gsa_fudge(problem_)) {}

    NullRequest request() const override { return {this, input_.permutations}; }
    GeneNeeds needs() const override { return {.catalogue = true}; }
    Tail tail() const override { return Tail::both; }

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        t_.score(panel, problem_.members(), false, work.gene_scores);
        kernels::maxmean_by_set(work.gene_scores, problem_.members(), problem_.popularity(), scored.sets, out);
    }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permutation_scores(null);
        const Numbers positive = standardised_part(problem_, t_.observed(), 1);
        const Numbers negative = standardised_part(problem_, t_.observed(), -1);
        scores.statistic = for_each_set(sets_, [&](Members set) {
            const double up = mean_over(set, positive);
            const double down = mean_over(set, negative);
            return down > up ? -down : up;
        });
        scores.gene_evidence = t_.observed();
        scores.is_signed = true;
        return scores;
    }

private:
    ModeratedT t_;
};

}  // namespace

extern const MethodInfo gsa_method{.name = "gsa",
                                   .title = "GSA",
                                   .citation = "Efron and Tibshirani 2007, Ann Appl Stat 1:107",
                                   .in_hua2014 = true,
                                   .make = make_method<Gsa>};

}  // namespace setsift
