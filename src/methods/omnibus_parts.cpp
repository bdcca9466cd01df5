#include "methods/omnibus_parts.hpp"

#include <cmath>

#include "kernels/pairs.hpp"
#include "kernels/sort.hpp"
#include "stats/distributions.hpp"
#include "stats/moderation.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_factors = 12;
constexpr std::size_t factor_genes = 2000;

struct Factors {
    Basis directions;  ///< Among samples.
    Numbers variances;
};

/// Rough principal directions, by a few steps of orthogonal iteration on an even sample of the genes.
Factors shared_factors(const Problem& problem, const Numbers& scales, std::size_t count) {
    const std::size_t step = problem.genes() / factor_genes + 1;
    const Indices genes = indices_where(problem.genes(), [&](std::size_t gene) { return gene % step == 0; });
    std::vector<Numbers> samples(problem.samples(), Numbers(genes.size()));
    for (std::size_t i = 0; i < genes.size(); ++i) {
        for (std::size_t sample = 0; sample < samples.size(); ++sample)
            samples[sample][i] = problem.residuals(genes[i])[sample] * scales[genes[i]];
    }
    Factors factors;
    for (std::size_t i = 0; i < genes.size() && factors.directions.size() < count; ++i) {
        const NumberSpan start = problem.residuals(genes[i]);
        extend_basis(factors.directions, {start.begin(), start.end()}, std::sqrt(dot(start, start)));
    }
    for (int round = 0; round < 6; ++round) {
        Factors next;
        for (Numbers direction : factors.directions) {
            Numbers loadings(genes.size());
            for (std::size_t sample = 0; sample < samples.size(); ++sample)
                add_scaled(loadings, direction[sample], samples[sample]);
            for (std::size_t sample = 0; sample < samples.size(); ++sample)
                direction[sample] = dot(loadings, samples[sample]);
            if (const double length = extend_basis(next.directions, direction, std::sqrt(dot(direction, direction)));
                length > 0)
                next.variances.push_back(length);
        }
        factors = std::move(next);
    }
    return factors;
}

/// The squared moderated t of the sets' genes under a few hundred labellings: those above `least`, and how many there
/// were.
std::pair<Numbers, double> permuted_squares(const MethodInput& input, const VariancePrior& prior, double least) {
    const Problem& problem = input.problem;
    const double df = real(problem.design().residual_df());
    const std::size_t wanted =
        std::clamp<std::size_t>(2'000'000 / problem.members().size(), 2 * batch_size, 64 * batch_size);
    const Labellings labellings(problem.design(), wanted, input.seed);
    const Projector projector(problem, problem.members(), {}, input.runner);
    const double from_prior = prior.moderate(0, df);
    const double per_square = prior.moderate(1, df) - from_prior;
    std::vector<Projector::Batch> batches(input.runner.workers());
    const auto squares_of = [&](std::size_t batch, std::size_t worker) {
        std::vector<Indices> arrangements(batch_size);
        labellings.batch(batch, arrangements);
        projector.project(arrangements, {}, batches[worker]);
        Numbers found;
        for (std::size_t lane = 0, used = std::min(batch_size, labellings.size() - batch * batch_size); lane < used;
             lane += Lanes::count) {
            const Panel panel = batches[worker].panel(lane / Lanes::count);
            for (const std::uint32_t gene : problem.members()) {
                const double total = problem.fits().total[gene];
                for (std::size_t i = 0; i < std::min(Lanes::count, used - lane); ++i) {
                    const double explained = total * square(panel.correlation[gene][i]);
                    const double left = total * (panel.refitted.empty() ? 1 : 1 - panel.refitted[gene][i]) - explained;
                    const double variance = from_prior + per_square * std::max(left, 1e-7 * total);
                    if (explained > least * variance) found.push_back(explained / variance);
                }
            }
        }
        return found;
    };
    Numbers squares;
    input.runner.in_order(
        "omnibus", pieces_of(labellings.size(), batch_size), squares_of,
        [&](std::size_t, const Numbers& found) { squares.insert(squares.end(), found.begin(), found.end()); });
    return {pick(squares, kernels::sorted_order(squares, true)), real(labellings.size() * problem.members().size())};
}

}  // namespace

Numbers decorrelated_rows(const Problem& problem) {
    const double df = real(problem.design().null_df());
    const VariancePrior prior(problem.fits().total, df);
    Numbers scales;
    for (const double total : problem.fits().total)
        scales.push_back(total > 0 ? 1 / std::sqrt(prior.moderate(total, df)) : 0);
    const Factors factors = shared_factors(problem, scales, std::min(most_factors, problem.design().null_df() / 2));
    Numbers losses;
    for (const double variance : factors.variances)
        losses.push_back(1 - std::sqrt(std::ranges::min(factors.variances) / variance));

    Numbers rows(problem.residuals().size());
    for (const std::uint32_t gene : problem.members()) {
        const std::span row = std::span(rows).subspan(gene * problem.samples(), problem.samples());
        add_scaled(row, scales[gene], problem.residuals(gene));
        for (std::size_t i = 0; i < losses.size(); ++i)
            add_scaled(row, -losses[i] * scales[gene] * dot(problem.residuals(gene), factors.directions[i]),
                       factors.directions[i]);
    }
    return rows;
}

Numbers calibrated_gene_p(const MethodInput& input) {
    constexpr std::size_t trusted_count = 30;
    const GeneFits& fits = input.problem.fits();
    const ModeratedFit fit(fits.explained, fits.difference, fits.unexplained,
                           real(input.problem.design().residual_df()));
    const auto normal_theory = [&](double t) { return std::max(least_p, 2 * student_upper(t, fit.df)); };
    const double least = square(student_upper_quantile(0.005, fit.df));
    const auto [squares, draws] = permuted_squares(input, fit.prior, least);

    // Past the last draws that can be counted on, ln p goes on along the line of the decade before, against normal
    // theory's.
    const bool can_extend = squares.size() > 10 * trusted_count;
    const double edge = can_extend ? normal_theory(std::sqrt(squares[trusted_count])) : 0;
    const double slope =
        can_extend
            ? std::min(1.0, std::log(10) /
                                std::max(std::log(normal_theory(std::sqrt(squares[10 * trusted_count])) / edge), 1e-9))
            : 1;

    Numbers p = fit.t;
    kernels::to_normal_scores(p, fit.df);
    for (const std::uint32_t gene : input.problem.members()) {
        const double observed = square(fit.t[gene]);
        p[gene] = observed > least ? normal_theory(std::abs(fit.t[gene])) : 2 * normal_upper(std::abs(p[gene]));
        if (observed <= least) continue;
        const auto reached = std::ranges::upper_bound(squares, observed * (1 - 1e-5), std::greater()) - squares.begin();
        p[gene] = std::max(
            p[gene], p[gene] < edge ? trusted_count / draws * std::pow(p[gene] / edge, slope) : real(reached) / draws);
    }
    return p;
}

}  // namespace setsift
