#include "kernels/set_sums.hpp"
#include "methods/fudge.hpp"

namespace setsift {
namespace {

/// SAM-GS (Dinu et al. 2007): the sum of d^2 over a set's genes, with d = difference / (standard error + s0).
/// s0 is fixed from the observed labels, so every labelling is scored on one scale.
class Samgs : public Method, PermutedStatistic {
public:
    explicit Samgs(const MethodInput& input) : Method(input), d_(problem_, chosen_fudge(input)) {}

    NullRequest request() const override { return {this, input_.permutations}; }
    /// Between r^2 and t^2, since s0 damps the fall of the standard error.
    double growth(double r) const override { return std::pow(r * r / (1 - r * r), 0.75); }

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        d_.score(panel, scored.genes, true, work.gene_scores);
        kernels::sum_by_set(work.gene_scores, scored.sets, false, out);
    }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permutation_scores(null);
        std::ranges::transform(d_.observed(), std::back_inserter(scores.gene_evidence), square);
        scores.statistic = for_each_set(sets_, [&](Members set) { return sum_over(set, scores.gene_evidence); });
        return scores;
    }

private:
    static double chosen_fudge(const MethodInput& input) {
        if (input.options.samgs_s0) return *input.options.samgs_s0;
        const double fudge = samgs_fudge(input.problem);
        note(input.log, "samgs: s0 is {:.6g}", fudge);
        return fudge;
    }

    ModeratedT d_;
};

}  // namespace

extern const MethodInfo samgs_method{
    .name = "samgs",
    .title = "SAM-GS",
    .citation = "Dinu et al. 2007, BMC Bioinformatics 8:242",
    .in_hua2014 = true,
    .self_contained = true,
    .make = make_method<Samgs>,
    .bind = [](OptionSet& set, MethodOptions& options) {
        set.number("samgs-s0", options.samgs_s0, {0, 1e15}, "Damps genes of small variance. Default: estimated");
    }};

}  // namespace setsift
