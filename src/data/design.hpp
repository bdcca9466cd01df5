#pragma once
#include <string>

#include "stats/projection.hpp"
#include "support/set_index.hpp"

namespace setsift {

enum class Outcome { two_classes, many_classes, continuous };

/// A study's variables, with one entry for each sample.
struct Variables {
    struct Covariate {
        std::string name;
        Numbers values;
    };
    Outcome outcome = Outcome::two_classes;
    Numbers response;  ///< 1 for a case and 0 for a reference; or a class's number; or the measurement.
    Indices strata;    ///< Labels move only within these. Empty if there are none.
    std::vector<Covariate> covariates;
    bool strata_are_blocks = false;  ///< They come from --block, and not from a categorical covariate.

    Variables subset(const Indices& samples) const;
};

/// The linear model: expression on strata, covariates and the outcome.
class Design {
public:
    /// Refuses a design in which the outcome is confounded, or which leaves no residual.
    explicit Design(Variables variables);

    const Variables& variables() const { return variables_; }
    std::size_t samples() const { return variables_.response.size(); }
    bool two_classes() const { return variables_.outcome == Outcome::two_classes; }
    /// Two classes, no strata and no covariates.
    bool plain() const { return two_classes() && strata_.size() == 1 && nuisance_.empty(); }
    std::size_t cases() const { return static_cast<std::size_t>(sum(variables_.response)); }
    std::size_t smaller_class() const { return std::min(cases(), samples() - cases()); }

    /// The samples of each stratum. There is always at least one.
    const SetIndex& strata() const { return strata_; }
    /// The covariates, after the strata.
    const Basis& nuisance() const { return nuisance_; }
    /// The outcome's columns, after the strata and covariates: one, unless there are more than two classes.
    const Basis& tested() const { return tested_; }
    /// The length of the first tested column before it was scaled to 1.
    double response_norm() const { return response_norm_; }
    /// Degrees of freedom left by the model without, and with, the outcome.
    std::size_t null_df() const { return samples() - strata_.size() - nuisance_.size(); }
    std::size_t residual_df() const { return null_df() - tested_.size(); }

    /// Leaves the residual of the model without the outcome.
    void remove_null_model(std::span<double> values) const;

private:
    void centre(std::span<double> values) const;

    Variables variables_;
    SetIndex strata_;
    Basis nuisance_;
    Basis tested_;
    double response_norm_ = 0;
};

}  // namespace setsift
