#include "methods/explained_share.hpp"

#include "kernels/set_sums.hpp"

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

double explained_share(const GeneFits& fits, Members members) {
    const double total = sum_over(members, fits.total);
    return total > 0 ? sum_over(members, fits.explained) / total : 0;
}

}  // namespace setsift
