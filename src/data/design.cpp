#include "data/design.hpp"

#include <cmath>

#include "support/text.hpp"

namespace setsift {
namespace {

SetIndex group_samples(const Indices& strata, std::size_t samples) {
    SetIndex stratum_of;
    const Indices levels = sorted_distinct(strata);
    for (std::size_t sample = 0; sample < samples; ++sample) {
        const std::uint32_t stratum = strata.empty() ? 0 : sorted_position(levels, strata[sample]);
        stratum_of.add({&stratum, 1});
    }
    return stratum_of.inverted(std::max<std::size_t>(levels.size(), 1));
}

std::vector<Numbers> outcome_columns(const Variables& variables) {
    if (variables.outcome != Outcome::many_classes) return {variables.response};
    std::vector<Numbers> columns;
    for (const double level : sorted_distinct(variables.response)) {
        Numbers& column = columns.emplace_back();
        for (const double value : variables.response) column.push_back(real(value == level));
    }
    columns.pop_back();
    return columns;
}

double spread_of(NumberSpan values) {
    return std::sqrt(variance(values) * real(values.size())) + 1e-6 * std::abs(mean(values));
}

}  // namespace

Variables Variables::subset(const Indices& samples) const {
    Variables chosen{
        outcome, pick(response, samples), strata.empty() ? strata : pick(strata, samples), {}, strata_are_blocks};
    for (const Covariate& covariate : covariates)
        chosen.covariates.push_back({covariate.name, pick(covariate.values, samples)});
    return chosen;
}

Design::Design(Variables variables)
    : variables_(std::move(variables)), strata_(group_samples(variables_.strata, samples())) {
    std::vector<std::string> names;
    for (const auto& covariate : variables_.covariates) {
        Numbers column = covariate.values;
        centre(column);
        extend_basis(nuisance_, std::move(column), spread_of(covariate.values));
        names.push_back(covariate.name);
    }
    Basis all = nuisance_;
    for (Numbers column : outcome_columns(variables_)) {
        const double spread = spread_of(column);
        centre(column);
        const double length = extend_basis(all, std::move(column), spread);
        if (tested_.empty()) response_norm_ = length;
        if (length > 0) tested_.push_back(all.back());
    }
    if (tested_.empty()) {
        refuse("the outcome is confounded: {} it fully, so no test can tell their effects apart",
               names.empty()
                   ? "the blocks determine"
                   : fmt::format("the covariates ({}) and any blocks determine", examples(sorted_distinct(names))));
    }
    if (samples() <= strata_.size() + all.size()) {
        refuse(
            "the design has {} terms for {} samples, which leaves nothing to estimate the noise from; use fewer "
            "covariates or more samples",
            strata_.size() + all.size(), samples());
    }
}

void Design::centre(std::span<double> values) const {
    if (strata_.size() == 1) {
        const double centre = mean(values);
        for (double& value : values) value -= centre;
        return;
    }
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
        const double centre = mean_over(strata_[stratum], values);
        for (const std::uint32_t sample : strata_[stratum]) values[sample] -= centre;
    }
}

void Design::remove_null_model(std::span<double> values) const {
    centre(values);
    project_out(nuisance_, values);
}

}  // namespace setsift
