#include "methods/explained_share.hpp"

#include <cmath>

#include "kernels/set_sums.hpp"
#include "stats/quadratic_form.hpp"
#include "stats/spectra.hpp"

namespace setsift {

ExplainedShare::ExplainedShare(NumberSpan weights) {
    Numbers positive;
    std::ranges::copy_if(weights, std::back_inserter(positive), [](double weight) { return weight > 0; });
    const double typical =
        positive.empty() ? 1 : median_in_place(positive);  // Keeps any units within single precision.
    for (const double weight : weights) weights_.push_back(static_cast<float>(std::min(weight / typical, 1e15)));
}

void ExplainedShare::score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const {
    kernels::weighted_share(panel, scored.genes, weights_, true, work.gene_scores);
    kernels::sum_by_set(work.gene_scores, scored.sets, false, out);
    if (panel.refitted.empty()) return;  // The denominator is then the same for every labelling.
    kernels::weighted_share(panel, scored.genes, weights_, false, work.gene_scores);
    kernels::sum_by_set(work.gene_scores, scored.sets, true, out);
}

Scores linear_global_test(const Problem& problem, NumberSpan rows, const Runner& runner) {
    const SetIndex& sets = problem.sets();
    const std::size_t samples = problem.samples();
    Scores scores{
        .p_value = Numbers(sets.size(), 1), .z = Numbers(sets.size()), .gene_evidence = Numbers(problem.genes())};
    for (const std::uint32_t gene : problem.members())
        scores.gene_evidence[gene] = square(dot(rows.subspan(gene * samples, samples), problem.design().tested()[0]));
    const std::size_t df = problem.design().null_df();
    const auto use = [&](std::size_t set, Numbers& weights) {
        weights.resize(std::min(df, weights.size() + 100));  // The other eigenvalues are 0 too, and go as one group.
        const double trace = sum(weights);
        if (trace <= 0) return;
        const double share = sum_over(sets[set], scores.gene_evidence) / trace;
        for (double& weight : weights) weight /= trace;
        const double spread = 2 * (dot(weights, weights) - 1 / real(df));
        scores.z[set] = spread > 0 ? (share * real(df) - 1) / std::sqrt(spread) : 0;
        for (double& weight : weights) weight -= share;
        const ChiSquare zeros{-share, real(df - weights.size())};
        scores.p_value[set] = quadratic_form_upper(weights, 0, std::span(&zeros, zeros.df > 0 ? 1 : 0));
    };
    for_each_spectrum(sets, {.values = rows, .samples = samples, .use = use}, runner);
    return scores;
}

std::string_view need_to_permute(const Design& design) {
    if (design.tested().size() > 1) return "there are more than two classes";
    return design.two_classes() && design.smaller_class() < 3 ? "a class has fewer than 3 samples" : "";
}

double explained_share(const GeneFits& fits, Members members) {
    const double total = sum_over(members, fits.total);
    return total > 0 ? sum_over(members, fits.explained) / total : 0;
}

}  // namespace setsift
