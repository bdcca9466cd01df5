#include "methods/fudge.hpp"

#include <cmath>

#include "kernels/sort.hpp"

namespace setsift {
namespace {

constexpr std::size_t candidate_steps = 20;

/// The genes that vary within classes, by rising standard error.
struct SortedGenes {
    SortedGenes(const GeneFits& fits, Members genes) {
        Indices varying;
        std::ranges::copy_if(genes, std::back_inserter(varying),
                             [&](std::size_t gene) { return fits.unexplained[gene] > 1e-12 * fits.total[gene]; });
        varying = pick(varying, kernels::sorted_order(pick(fits.standard_error, varying)));
        errors = pick(fits.standard_error, varying);
        differences = pick(fits.difference, varying);
    }

    std::size_t blocks() const { return std::min<std::size_t>(100, errors.size() / 5); }
    double candidate(std::size_t step) const { return sorted_quantile(errors, real(step) / candidate_steps); }
    /// For too few genes to search.
    double fallback() const { return errors.empty() ? 1 : candidate(candidate_steps / 2); }

    /// The coefficient of variation of the blocks' median absolute deviations. Block i ends before `ends[i]`.
    double unevenness(std::span<const std::size_t> ends, double fudge) const {
        Numbers ratios(errors.size());
        for (std::size_t i = 0; i < ratios.size(); ++i) ratios[i] = differences[i] / (errors[i] + fudge);
        Numbers deviations;
        for (std::size_t i = 0, start = 0; i < ends.size(); start = ends[i++]) {
            if (ends[i] == start) continue;
            const std::span block = std::span(ratios).subspan(start, ends[i] - start);
            const double centre = median_in_place(block);
            for (double& ratio : block) ratio = std::abs(ratio - centre);
            deviations.push_back(median_in_place(block));
        }
        return mean(deviations) > 0 ? standard_deviation(deviations) / mean(deviations) : HUGE_VAL;
    }

    double best_candidate(std::span<const std::size_t> ends, double first_trial) const {
        Numbers scores{unevenness(ends, first_trial)};
        for (std::size_t step = 1; step <= candidate_steps; ++step) scores.push_back(unevenness(ends, candidate(step)));
        return candidate(static_cast<std::size_t>(std::ranges::min_element(scores) - scores.begin()));
    }

    Numbers errors;
    Numbers differences;
};

}  // namespace

double samgs_fudge(const Problem& problem) {
    const SortedGenes genes(problem.fits(), first_indices(problem.genes()));
    if (genes.blocks() < 2) return genes.fallback();
    std::vector<std::size_t> ends;
    for (std::size_t block = 1; block <= genes.blocks(); ++block)
        ends.push_back(block * (genes.errors.size() / genes.blocks()));
    return genes.best_candidate(ends, genes.candidate(0));
}

double gsa_fudge(const Problem& problem) {
    const SortedGenes genes(problem.fits(), problem.members());
    if (genes.blocks() < 2) return genes.fallback();
    std::vector<std::size_t> ends;
    for (std::size_t bin = 1; bin <= genes.blocks(); ++bin) {
        const double edge = sorted_quantile(genes.errors, real(bin) / real(genes.blocks()));
        if (edge == genes.errors.front()) continue;  // Equal edges count once.
        ends.push_back(static_cast<std::size_t>(std::ranges::upper_bound(genes.errors, edge) - genes.errors.begin()));
    }
    // The original tries 0 first, but uses the least s when that wins.
    return ends.empty() ? genes.fallback() : genes.best_candidate(ends, 0);
}

ModeratedT::ModeratedT(const Problem& problem, double fudge)
    : observed_(problem.genes()),
      scaled_fudge_(problem.genes()),
      df_(static_cast<float>(problem.design().residual_df())) {
    const GeneFits& fits = problem.fits();
    for (std::size_t gene = 0; gene < problem.genes(); ++gene) {
        if (fits.total[gene] == 0) continue;
        observed_[gene] = fits.difference[gene] / (fits.standard_error[gene] + fudge);
        scaled_fudge_[gene] =
            static_cast<float>(std::min(1e15, fudge * problem.design().response_norm() / std::sqrt(fits.total[gene])));
    }
}

void ModeratedT::score(const Panel& panel, Members genes, bool squared, std::span<Lanes> out) const {
    kernels::moderated_t(panel, genes, scaled_fudge_, df_, squared, out);
}

}  // namespace setsift
