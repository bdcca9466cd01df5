#include <cmath>

#include "kernels/pairs.hpp"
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
        Scores scores{.gene_evidence = fit.t, .is_signed = true};
        Numbers& z = scores.gene_evidence;
        kernels::to_normal_scores(z, fit.df);
        const double centre = mean(z);
        for (double& own : z) own -= centre;
        const double squares = dot(z, z);

        const std::optional<double> fixed = input_.options.camera_correlation;
        const double df = fixed ? genes - 2 : std::min(residual_df, genes - 2);
        Numbers correlations;
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            const double size = real(sets_[set].size());
            const double others = genes - size;
            correlations.push_back(fixed ? *fixed : correlation_in(sets_[set]));
            const double inflation = 1 + (size - 1) * std::max(correlations.back(), 0.0);
            const double gap = mean_over(sets_[set], z) * genes / others;
            const double pooled = (squares - square(gap) * size * others / genes) / (genes - 2);
            const double t = others > 0 && squares > 0
                                 ? gap / std::sqrt(std::max(pooled, 1e-300) * (inflation / size + 1 / others))
                                 : 0;
            scores.statistic.push_back(t);
            scores.z.push_back(std::abs(t));
            scores.p_value.push_back(std::max(least_p, 2 * student_upper(std::abs(t), df)));
        }
        if (!fixed) scores.details.add_column("correlation", std::move(correlations));
        if (fixed)
            note(input_.log,
                 "camera: its fixed correlation ranks sets well, but gives too small a p to those whose genes "
                 "correlate more; --camera-correlation estimate does not");
        return scores;
    }

private:
    /// The mean correlation of the members' residuals, from the variance of their standardised sum.
    double correlation_in(Members members) const {
        const Design& design = problem_.design();
        const double df = real(design.residual_df());
        Numbers total(problem_.samples());
        for (const std::uint32_t gene : members)
            add_scaled(total, 1 / std::sqrt(std::max(fits_.unexplained[gene] / df, 1e-8)), problem_.residuals(gene));
        project_out(design.tested(), total);
        return members.size() < 2 ? 0
                                  : (dot(total, total) / (real(members.size()) * df) - 1) / real(members.size() - 1);
    }
};

void bind(OptionSet& set, MethodOptions& options) {
    const auto assign = [&options](const OptionSet::Words& words) {
        options.camera_correlation =
            words[0] == "estimate" ? std::nullopt
                                   : std::optional(OptionSet::parse("camera-correlation", words[0], {0, 1}, false));
    };
    set.add(
        {"camera-correlation", "Between a set's genes", set.current_group(), OptionSpec::Kind::single, "X|estimate"},
        assign, [&options] {
            return OptionSet::Words{options.camera_correlation ? fmt::format("{}", *options.camera_correlation)
                                                               : "estimate"};
        });
}

}  // namespace

extern const MethodInfo camera_method{.name = "camera",
                                      .title = "camera",
                                      .citation = "Wu and Smyth 2012, Nucleic Acids Res 40:e133",
                                      .make = make_method<Camera>,
                                      .bind = bind};

}  // namespace setsift
