#pragma once
#include "classify/training.hpp"

namespace setsift {

/// What the training samples looked like, so that data on another scale can be recognised one sample at a time.
struct ScaleSignature {
    double largest_deviation = 0;  ///< Over the training samples, of the median |value - gene's mean|.
    double least_maximum = 0;      ///< Over the training samples, of the largest measured value.
    bool whole_numbers = false;
};

/// All that `predict` needs.
struct Model {
    static constexpr int format_version = 1;

    std::vector<std::string> classes;  ///< The reference, then the case.
    std::vector<std::string> rows;     ///< The names of the measured rows that the recipe's genes point to.
    Recipe recipe;  ///< For the features' genes, some others that show the scale, and with counts for all.
    ScaleSignature signature;
    std::vector<LinearFeature> features;
    Classifier classifier;
    std::string trained_on;
    std::string description;  ///< In words. It is not saved.
};

/// `training` has all samples. The recipe and the signature are left empty, and features point into its genes.
Model learn_model(const LabelledData& data, const Training& training, std::span<const MethodRun> method,
                  const PipelineOptions& options, const Runner& runner);

/// docs/classify.md describes the format.
std::string model_to_json(const Model& model);
/// Refuses a damaged model, or one of a newer format.
Model model_from_json(std::string_view text);

/// `features` are the training samples' values of the model's features, which point into `genes`.
std::string describe_model(const Model& model, std::span<const std::string> genes, const Matrix& features,
                           NumberSpan labels);

/// One sample's median |value - gene's mean|, over the genes of `present`.
double typical_deviation(const Matrix& values, std::size_t sample, const Recipe& recipe, const Indices& present);

}  // namespace setsift
