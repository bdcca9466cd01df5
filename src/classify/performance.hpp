#pragma once
#include "classify/folds.hpp"
#include "setsift/table.hpp"

namespace setsift {

/// One model's scores for the test samples of each fold.
struct FoldScores {
    std::string model;
    std::vector<Numbers> scores;
};

/// Accuracy and balanced accuracy over all predictions, and the mean of the AUCs of the folds that hold both classes.
/// Repeats add no samples, so they do not narrow the intervals.
Table performance_table(const LabelledData& data, std::span<const Fold> folds, std::size_t repeats,
                        std::span<const FoldScores> models);

Table confusion_table(const LabelledData& data, std::span<const Fold> folds, const FoldScores& model);

/// The folds' ROC curves, averaged at each false positive rate.
Table roc_table(const LabelledData& data, std::span<const Fold> folds, std::span<const FoldScores> models);

}  // namespace setsift
