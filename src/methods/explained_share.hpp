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

private:
    std::vector<float> weights_;
};

/// Of the observed labels.
double explained_share(const GeneFits& fits, Members members);

}  // namespace setsift
