#pragma once
#include "methods/method.hpp"

namespace setsift {

/// The share of a set's variance that the outcome explains. The global test's statistic and ANCOVA's F both rise with
/// it, so it is the permutation statistic of both.
class ExplainedShare : public PermutedStatistic {
public:
    /// Genes count in proportion to `weights`.
    explicit ExplainedShare(NumberSpan weights);

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override;
    double growth(double r) const override { return r * r; }

private:
    std::vector<float> weights_;
};

/// The global test's p and z in the linear model (Goeman et al. 2006), for `rows` that are residuals of the null model.
/// With K = X X' over a set's rows and e the residual outcome, Q = e'Ke / e'e and
/// p = P(sum (eigenvalue of K - Q) chi-square > 0), over as many terms as e has degrees of freedom.
Scores linear_global_test(const Problem& problem, NumberSpan rows, const Runner& runner);

/// Why normal theory cannot give the global test's null for this design, or else empty.
std::string_view need_to_permute(const Design& design);

/// Of the observed labels.
double explained_share(const GeneFits& fits, Members members);

}  // namespace setsift
