#include <cmath>
#include <utility>

#include "kernels/pairs.hpp"
#include "kernels/rows.hpp"
#include "methods/method.hpp"
#include "stats/distributions.hpp"
#include "stats/moderation.hpp"

namespace setsift {
namespace {

/// camera (Wu and Smyth 2012): a t test of the members' moderated z against the other genes', whose variance is
/// inflated for the correlation between members.
class Camera : public Method {
public:
    using Method::Method;

    Scores finish(const Null&, const PermutationEngine&) const override {
        const double genes = real(problem_.genes());
        if (genes < 3) refuse("camera compares a set with other genes, and needs at least 3");
        const double residual_df = real(problem_.design().residual_df());
        const ModeratedFit fit(fits_.explained, fits_.difference, fits_.unexplained, residual_df);
        Numbers z = fit.t;
        kernels::to_normal_scores(z, fit.df);
        const double centre = mean(z);
        for (double& own : z) own -= centre;

        const CameraCorrelation rule = input_.options.camera_correlation;
        const Numbers fixed(sets_.size(), input_.options.camera_fixed_correlation);
        if (rule == CameraCorrelation::fixed) return test(z, fixed, genes - 2);

        const Numbers correlations = own_correlations();
        const Scores estimated = test(z, correlations, std::min(residual_df, genes - 2));
        Scores scores = rule == CameraCorrelation::estimate ? estimated : test(z, fixed, genes - 2);
        scores.details.add_column("correlation", correlations);
        if (rule == CameraCorrelation::estimate) return scores;
        // A simulation counts false positives by the p-values that call sets significant.
        if (!input_.detailed) {
            scores.order_p = std::exchange(scores.p_value, estimated.p_value);
            return scores;
        }
        scores.details.add_column("p_correlated", estimated.p_value);
        scores.details.add_column(std::string(correlated_fdr_column), benjamini_hochberg(estimated.p_value));
        note(input_.log,
             "camera: p_value and fdr are limma's, for a correlation of {}, and order the sets. Significance is "
             "decided by fdr_correlated, which allows for each set's own correlation",
             fixed[0]);
        return scores;
    }

private:
    /// `z` is centred.
    Scores test(const Numbers& z, const Numbers& correlations, double df) const {
        const double genes = real(z.size());
        const double squares = dot(z, z);
        Scores scores{.gene_evidence = z, .is_signed = true};
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            const double size = real(sets_[set].size());
            const double others = genes - size;
            const double inflation = 1 + (size - 1) * std::max(correlations[set], 0.0);
            const double gap = mean_over(sets_[set], z) * genes / others;
            const double pooled = (squares - square(gap) * size * others / genes) / (genes - 2);
            const double t = others > 0 && squares > 0
                                 ? gap / std::sqrt(std::max(pooled, 1e-300) * (inflation / size + 1 / others))
                                 : 0;
            scores.statistic.push_back(t);
            scores.z.push_back(std::abs(t));
            scores.p_value.push_back(std::max(least_p, 2 * student_upper(std::abs(t), df)));
        }
        return scores;
    }

    /// The mean correlation of each set's residuals, from the variance of their standardised sum.
    Numbers own_correlations() const {
        const double df = real(problem_.design().residual_df());
        Numbers scales;
        for (const double squares : fits_.unexplained) scales.push_back(1 / std::sqrt(std::max(squares / df, 1e-8)));
        Numbers total(problem_.samples());
        return for_each_set(sets_, [&](Members set) {
            kernels::combine_rows({problem_.residuals(), problem_.samples(), set}, pick(scales, set), 0, total);
            project_out(problem_.design().tested(), total);
            return set.size() < 2 ? 0 : (dot(total, total) / (real(set.size()) * df) - 1) / real(set.size() - 1);
        });
    }
};

void bind(OptionSet& set, MethodOptions& options) {
    using enum CameraCorrelation;
    const auto assign = [&options](const OptionSet::Words& words) {
        options.camera_correlation = words[0] == "auto" ? automatic : words[0] == "estimate" ? estimate : fixed;
        if (options.camera_correlation == fixed)
            options.camera_fixed_correlation = OptionSet::parse("camera-correlation", words[0], {0, 1}, false);
    };
    const auto show = [&options] {
        const std::array<std::string, 3> words{"auto", fmt::format("{}", options.camera_fixed_correlation), "estimate"};
        return OptionSet::Words{words.at(static_cast<std::size_t>(options.camera_correlation))};
    };
    set.add({"camera-correlation",
             "Between a set's genes; auto ranks by limma's 0.01, and calls significance by each set's own",
             set.current_group(), OptionSpec::Kind::single, "auto|estimate|X"},
            assign, show);
}

}  // namespace

extern const MethodInfo camera_method{.name = "camera",
                                      .title = "camera",
                                      .citation = "Wu and Smyth 2012, Nucleic Acids Res 40:e133",
                                      .make = make_method<Camera>,
                                      .bind = bind};

}  // namespace setsift
