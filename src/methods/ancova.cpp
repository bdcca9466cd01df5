#include <cmath>

#include "methods/explained_share.hpp"
#include "stats/quadratic_form.hpp"
#include "stats/spectra.hpp"

namespace setsift {
namespace {

constexpr std::size_t largest_approximated_set = 2500;

double shrinkage(double numerator, double denominator) {
    return denominator > 0 ? std::clamp(numerator / denominator, 0.0, 1.0) : 1;
}

/// Turns a set's cross products into the covariance estimate of Opgen-Rhein and Strimmer (2007): variances shrunk
/// towards their median, and correlations towards 0.
void shrink_covariance(const Problem& problem, Members members, SymmetricView matrix) {
    const double n = real(problem.samples());
    Numbers variances;
    for (const std::uint32_t gene : members) variances.push_back(problem.fits().total[gene] / (n - 1));
    const double target = median(variances);

    double variance_noise = 0;
    double variance_spread = 0;
    double fourth_powers = 0;  // Of the standardised genes, as is the next.
    Numbers summed_squares(problem.samples());
    for (std::size_t g = 0; g < members.size(); ++g) {
        const double second = variances[g] * (n - 1) / n;
        variance_spread += square(second - target * (n - 1) / n);
        variance_noise -= square(second);
        for (std::size_t i = 0; variances[g] > 0 && i < problem.samples(); ++i) {
            const double squared = square(problem.residuals(members[g])[i]);
            variance_noise += square(squared) / n;
            fourth_powers += square(squared / variances[g]);
            summed_squares[i] += squared / variances[g];
        }
    }
    double correlation_spread = 0;
    for (std::size_t g = 0; g < members.size(); ++g) {
        for (std::size_t h = 0; h < g; ++h) {
            matrix(g, h) =
                variances[g] * variances[h] > 0 ? matrix(g, h) / ((n - 1) * std::sqrt(variances[g] * variances[h])) : 0;
            correlation_spread += 2 * square(matrix(g, h) * (n - 1) / n);
        }
    }
    const double alpha = shrinkage(variance_noise, (n - 1) * variance_spread);
    const double gamma = shrinkage((dot(summed_squares, summed_squares) - fourth_powers) / n - correlation_spread,
                                   (n - 1) * correlation_spread);
    for (std::size_t g = 0; g < members.size(); ++g) {
        matrix(g, g) = alpha * target + (1 - alpha) * variances[g];
        for (std::size_t h = 0; h < g; ++h) matrix(g, h) *= (1 - gamma) * std::sqrt(matrix(g, g) * matrix(h, h));
    }
}

/// The ANCOVA global test (Mansmann and Meister 2005): the F of the sums of squares pooled over a set's genes.
class Ancova : public Method {
public:
    explicit Ancova(const MethodInput& input) : Method(input), permuted_(fits_.total) {}

    NullRequest request() const override { return {permutes() ? &permuted_ : nullptr, input_.permutations}; }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permutes() ? permutation_scores(null) : approximate_scores();
        const double df_ratio = real(problem_.design().residual_df()) / real(problem_.design().tested().size());
        scores.statistic = for_each_set(sets_, [&](Members set) {
            const double unexplained = sum_over(set, fits_.unexplained);
            return unexplained > 0 ? df_ratio * sum_over(set, fits_.explained) / unexplained : 0;
        });
        scores.gene_evidence = fits_.explained;
        return scores;
    }

private:
    bool permutes() const { return input_.options.ancova_null == AncovaNull::permutation; }

    /// p = P(sum of eigenvalue * chi-square > the explained sum of squares), for the shrunken covariance.
    Scores approximate_scores() const {
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            if (sets_[set].size() <= largest_approximated_set) continue;
            refuse("--ancova-null approximate takes sets of up to {} genes, but one has {}; lower --max-size",
                   largest_approximated_set, sets_[set].size());
        }
        Scores scores{.p_value = Numbers(sets_.size(), 1), .z = Numbers(sets_.size())};
        const auto adjust = [&](std::size_t set, SymmetricView matrix) {
            shrink_covariance(problem_, sets_[set], matrix);
        };
        const auto use = [&](std::size_t set, Numbers& weights) {
            if (weights[0] <= 0) return;
            const double explained = sum_over(sets_[set], fits_.explained);
            scores.p_value[set] = quadratic_form_upper(weights, explained);
            scores.z[set] = (explained - sum(weights)) / std::sqrt(2 * dot(weights, weights));
        };
        for_each_spectrum(sets_, {problem_.residuals(), problem_.samples(), SpectrumJob::Side::genes, adjust, use},
                          input_.runner);
        return scores;
    }

    ExplainedShare permuted_;
};

}  // namespace

extern const MethodInfo ancova_method{
    .name = "ancova",
    .title = "the ANCOVA global test",
    .citation = "Mansmann and Meister 2005, Methods Inf Med 44:449",
    .in_hua2014 = true,
    .self_contained = true,
    .handles_many_classes = true,
    .make = make_method<Ancova>,
    .bind =
        [](OptionSet& set, MethodOptions& options) {
            set.choice("ancova-null", options.ancova_null, {"permutation", "approximate"},
                       "approximate uses a shrunken covariance of the set's genes");
        },
    .objection = [](const Design& design, const MethodOptions& options) -> std::string_view {
        const bool impossible = options.ancova_null == AncovaNull::approximate && !design.plain();
        return impossible ? "its approximate null is for two classes without blocks or covariates" : "";
    }};

}  // namespace setsift
