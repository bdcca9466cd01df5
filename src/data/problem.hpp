#pragma once
#include "data/design.hpp"
#include "setsift/data.hpp"
#include "support/runner.hpp"

namespace setsift {

/// The linear model's fit to each gene. A constant gene has 0 throughout, apart from its mean.
struct GeneFits {
    Numbers mean;
    Numbers total;           ///< The residual sum of squares without the outcome.
    Numbers explained;       ///< The part of it that the outcome explains.
    Numbers unexplained;     ///< The rest.
    Numbers difference;      ///< Case minus reference, or the slope. 0 with more than two classes.
    Numbers standard_error;  ///< Of the difference.
    Numbers t;
};

/// Complete, logged values with their sets and design. Immutable; the arguments must outlive it.
class Problem {
public:
    Problem(const Matrix& values, const SetIndex& sets, const Design& design, const Runner& runner);

    const Matrix& values() const { return values_; }
    const SetIndex& sets() const { return sets_; }
    const Design& design() const { return design_; }
    std::size_t genes() const { return values_.rows.size(); }
    std::size_t samples() const { return values_.columns.size(); }

    /// After the model without the outcome, row after row.
    NumberSpan residuals() const { return {residuals_.get(), values_.values.size()}; }
    NumberSpan residuals(std::size_t gene) const { return residuals().subspan(gene * samples(), samples()); }
    const GeneFits& fits() const { return fits_; }

    /// For each gene, the number of sets that hold it.
    const Indices& popularity() const { return popularity_; }
    /// The genes that some set holds.
    const Indices& members() const { return members_; }

private:
    void fit(std::size_t gene, Numbers& scratch);

    const Matrix& values_;
    const SetIndex& sets_;
    const Design& design_;
    std::unique_ptr<double[]> residuals_;
    GeneFits fits_;
    Indices popularity_;
    Indices members_;
};

}  // namespace setsift
