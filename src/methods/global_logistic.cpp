#include "methods/global_logistic.hpp"

#include <cmath>

#include "stats/quadratic_form.hpp"
#include "stats/spectra.hpp"

namespace setsift {
namespace {

/// The logistic regression of the class on the null model, with W = mean (1 - mean).
struct NullFit {
    Numbers root_weights;  ///< W^(1/2), of the last step but one, as R's glm leaves it.
    Basis basis;           ///< Of W^(1/2) Z.
    Numbers residuals;     ///< (y - mean) / W^(1/2)
};

std::vector<Numbers> null_columns(const Design& design) {
    std::vector<Numbers> columns = design.nuisance();
    for (std::size_t stratum = 0; stratum < design.strata().size(); ++stratum) {
        Numbers& indicator = columns.emplace_back(design.samples());
        for (const std::uint32_t sample : design.strata()[stratum]) indicator[sample] = 1;
    }
    return columns;
}

/// Reweighted least squares, with glm's start and stopping rule. Nothing if the covariates separate the classes.
std::optional<NullFit> fit_null(const Design& design) {
    const Numbers& y = design.variables().response;
    const std::size_t n = y.size();
    Numbers means(n);
    std::ranges::transform(y, means.begin(), [](double label) { return (label + 0.5) / 2; });
    double previous = -2 * real(n) * std::log(0.75);
    for (int step = 0; step < 25; ++step) {
        NullFit fit{Numbers(n), {}, Numbers(n)};
        Numbers working(n);
        for (std::size_t i = 0; i < n; ++i) {
            const double weight = means[i] * (1 - means[i]);
            if (weight < 1e-8) return std::nullopt;
            fit.root_weights[i] = std::sqrt(weight);
            working[i] = fit.root_weights[i] * (std::log(means[i] / (1 - means[i])) + (y[i] - means[i]) / weight);
        }
        for (Numbers column : null_columns(design)) {
            for (std::size_t i = 0; i < n; ++i) column[i] *= fit.root_weights[i];
            extend_basis(fit.basis, std::move(column), 0);
        }
        Numbers left = working;
        project_out(fit.basis, left);
        double deviance = 0;
        for (std::size_t i = 0; i < n; ++i) {
            means[i] = 1 / (1 + std::exp((left[i] - working[i]) / fit.root_weights[i]));
            deviance -= 2 * std::log(y[i] == 1 ? means[i] : 1 - means[i]);
            fit.residuals[i] = (y[i] - means[i]) / fit.root_weights[i];
        }
        if (std::abs(deviance - std::exchange(previous, deviance)) / (deviance + 0.1) < 1e-8) return fit;
    }
    return std::nullopt;
}

/// Turns A = W^(1/2) K W^(1/2) into A - Q C, where C = R diag(A) R and R projects out the null model.
/// Returns Q and its distance from the null mean in standard deviations.
std::pair<double, double> subtract_null(const NullFit& fit, double numerator, SymmetricView a) {
    const std::size_t n = a.dimension();
    Numbers diagonal(n);
    double denominator = 0;
    for (std::size_t i = 0; i < n; ++i) {
        diagonal[i] = a(i, i);
        denominator += diagonal[i] * square(fit.residuals[i]);
    }
    if (denominator <= 0) return {0, 0};
    const double q = numerator / denominator;
    // With H = U U', C = D - H D - D H + H D H, and `folded` is H D U.
    Basis folded;
    for (const Numbers& column : fit.basis) {
        Numbers scaled(n);
        std::ranges::transform(column, diagonal, scaled.begin(), std::multiplies());
        Numbers& inside = folded.emplace_back(n);
        for (const Numbers& other : fit.basis) add_scaled(inside, dot(other, scaled), other);
    }
    double trace_c = 0;
    double aa = 0;
    double ac = 0;
    double cc = 0;
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t k = 0; k <= i; ++k) {
            double c = i == k ? diagonal[i] : 0;
            for (std::size_t j = 0; j < folded.size(); ++j)
                c += fit.basis[j][k] * (folded[j][i] - (diagonal[i] + diagonal[k]) * fit.basis[j][i]);
            const double copies = i == k ? 1 : 2;
            trace_c += i == k ? c : 0;
            aa += copies * square(a(i, k));
            ac += copies * a(i, k) * c;
            cc += copies * square(c);
            a(i, k) -= q * c;
        }
    }
    const double trace_a = sum(diagonal);
    aa /= square(trace_a);
    ac /= trace_a * trace_c;
    cc /= square(trace_c);
    const double spread = 2 * aa + 2 * cc - 4 * ac;
    return {q, spread > 0 ? (q * trace_c / trace_a - (1 - 2 * ac + 2 * cc)) / std::sqrt(spread) : 0};
}

}  // namespace

std::optional<Scores> logistic_global_test(const MethodInput& input) {
    const Problem& problem = input.problem;
    const Design& design = problem.design();
    if (!design.two_classes() || design.plain() || design.variables().strata_are_blocks) return std::nullopt;
    const std::size_t n = problem.samples();
    // With a term for every few samples, as with pairs, the logistic fit is biased.
    const auto fit = 5 * (n - design.null_df()) <= n ? fit_null(design) : std::nullopt;
    if (!fit) {
        note(input.log,
             "global: used the linear model, since the covariates are too many, or separate the classes too well, for "
             "the logistic one");
        return std::nullopt;
    }

    Numbers weighted(problem.residuals().begin(), problem.residuals().end());
    Numbers evidence(problem.genes());
    for (const std::uint32_t gene : problem.members()) {
        const std::span row = std::span(weighted).subspan(gene * n, n);
        std::ranges::transform(row, fit->root_weights, row.begin(), std::multiplies());
        project_out(fit->basis, row);
        evidence[gene] = square(dot(row, fit->residuals));
    }
    const SetIndex& sets = problem.sets();
    Scores scores{.statistic = Numbers(sets.size()), .p_value = Numbers(sets.size()), .z = Numbers(sets.size())};
    const auto adjust = [&](std::size_t set, SymmetricView matrix) {
        const auto [q, z] = subtract_null(*fit, sum_over(sets[set], evidence), matrix);
        scores.statistic[set] = 100 * q / real(design.null_df());
        scores.z[set] = z;
    };
    const auto use = [&](std::size_t set, Numbers& weights) { scores.p_value[set] = quadratic_form_upper(weights); };
    for_each_spectrum(sets, {weighted, n, SpectrumJob::Side::samples, adjust, use}, input.runner);
    return scores;
}

}  // namespace setsift
