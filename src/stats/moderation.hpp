#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// limma's prior for gene variances (Smyth 2004): a scaled inverse chi-square, fitted by the moments of their logs.
struct VariancePrior {
    /// From sums of squares with `df` degrees of freedom each.
    VariancePrior(NumberSpan squares, double df);

    /// The posterior variance, given a sum of squares on `own_df` degrees of freedom.
    double moderate(double squares, double own_df) const;

    double variance = 1;
    double df = 0;  ///< May be infinite.
};

/// limma's moderated t for each gene, from its signed root of the explained and its unexplained sum of squares.
struct ModeratedFit {
    ModeratedFit(NumberSpan explained, NumberSpan signs, NumberSpan unexplained, double residual_df);

    VariancePrior prior;
    double df;
    Numbers t;
};

}  // namespace setsift
