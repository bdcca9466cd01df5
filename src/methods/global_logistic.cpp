#include "methods/global_logistic.hpp"

#include <cmath>

#include "kernels/lanes.hpp"
#include "stats/ratio_form.hpp"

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

/// The distance of q from its null mean, in standard deviations, given the trace of A^2.
double standardised(const RatioForm& form, const Basis& basis, double squares) {
    const double trace_a = sum(form.diagonal);
    double trace_c = trace_a;
    double ac = dot(form.diagonal, form.diagonal);
    double cc = ac;
    Numbers scaled(form.diagonal.size());
    for (const Numbers& column : basis) {
        std::ranges::transform(column, form.diagonal, scaled.begin(), std::multiplies());
        trace_c -= dot(column, scaled);
        cc -= 2 * dot(scaled, scaled);
        for (const Numbers& other : basis) cc += square(dot(other, scaled));
    }
    ac /= trace_a * trace_c;
    cc /= square(trace_c);
    const double spread = 2 * squares / square(trace_a) + 2 * cc - 4 * ac;
    return spread > 0 ? (form.q * trace_c / trace_a - (1 - 2 * ac + 2 * cc)) / std::sqrt(spread) : 0;
}

/// With A = W^(1/2) K W^(1/2), D its diagonal, R the projection that removes the null model and C = R D R, the
/// statistic is q = e'A e / e'D e, and p = P(z'(A - q C) z > 0).
class LogisticTest {
public:
    LogisticTest(const Problem& problem, NullFit fit)
        : problem_(problem),
          fit_(std::move(fit)),
          rows_(problem.residuals().begin(), problem.residuals().end()),
          evidence_(problem.genes()) {
        for (const std::uint32_t gene : problem.members()) {
            const std::span row = std::span(rows_).subspan(gene * problem.samples(), problem.samples());
            std::ranges::transform(row, fit_.root_weights, row.begin(), std::multiplies());
            project_out(fit_.basis, row);
            evidence_[gene] = square(dot(row, fit_.residuals));
        }
    }

    /// Takes a few sets of about one size.
    void score(Members group, Scores& scores, const Runner& runner) const {
        const SetIndex& sets = problem_.sets();
        std::vector<RatioForm> forms;
        for (const std::uint32_t set : group) forms.push_back(form_of(sets[set]));
        const std::vector<RatioTail> tails = ratio_tails(rows_, forms, fit_.basis, runner);
        for (std::size_t i = 0; i < group.size(); ++i) {
            scores.statistic[group[i]] = 100 * forms[i].q / real(problem_.design().null_df());
            scores.z[group[i]] = forms[i].q > 0 ? standardised(forms[i], fit_.basis, tails[i].squares) : 0;
            scores.p_value[group[i]] = tails[i].p_value;
        }
    }

private:
    RatioForm form_of(Members members) const {
        const std::size_t n = problem_.samples();
        RatioForm form{members, Numbers(n)};
        for (const std::uint32_t gene : members) {
            for (std::size_t i = 0; i < n; ++i) form.diagonal[i] += square(rows_[gene * n + i]);
        }
        double denominator = 0;
        for (std::size_t i = 0; i < n; ++i) denominator += form.diagonal[i] * square(fit_.residuals[i]);
        form.q = denominator > 0 ? sum_over(members, evidence_) / denominator : 0;
        return form;
    }

    const Problem& problem_;
    NullFit fit_;
    Numbers rows_;
    Numbers evidence_;
};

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

    const SetIndex& sets = problem.sets();
    Scores scores{.statistic = Numbers(sets.size()), .p_value = Numbers(sets.size()), .z = Numbers(sets.size())};
    const LogisticTest test(problem, *fit);
    const Indices order = sets.largest_first();
    input.runner.for_ranges("eigenvalues", sets.size(), DoubleLanes::count, [&](std::size_t first, std::size_t last) {
        test.score(Members(order).subspan(first, last - first), scores, input.runner.serial());
    });

    return scores;
}

}  // namespace setsift
