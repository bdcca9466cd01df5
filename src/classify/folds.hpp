#pragma once
#include "data/study.hpp"
#include "support/random.hpp"

namespace setsift {

/// Two-class samples from which nothing has been learned yet.
struct LabelledData {
    /// `design` names the outcome; `group` may be empty.
    LabelledData(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const DataOptions& data,
                 const DesignOptions& design, const std::string& group, Log& log);

    const Numbers& labels() const { return measurements.comparison->variables.response; }
    const std::vector<std::string>& classes() const { return measurements.comparison->classes; }
    const std::vector<std::string>& samples() const { return measurements.measured.columns; }
    bool has_sets() const { return !measurements.catalogue.sets.empty(); }

    Measurements measurements;
    Indices groups;  ///< For each sample. Without a group column, each is its own.
};

/// Rising positions of samples.
struct Fold {
    std::string name;
    Indices train;
    Indices test;
};

/// Up to `count` folds of `samples` that keep groups whole and spread each class evenly.
std::vector<Fold> stratified_folds(const LabelledData& data, const Indices& samples, std::size_t count, Random random);

/// `wanted`, or fewer if a fold would then test one class alone. Its training set would lean to the other class, and a
/// useless model would score far below chance.
std::size_t balanced_fold_count(const LabelledData& data, const Indices& samples, std::size_t wanted);

std::vector<Fold> folds_from_column(const LabelledData& data, const std::string& column);

std::size_t smaller_class(const LabelledData& data, const Indices& samples);

/// Refuses folds that leave fewer than two samples of a class to learn from.
void require_trainable(const LabelledData& data, std::span<const Fold> folds);

}  // namespace setsift
