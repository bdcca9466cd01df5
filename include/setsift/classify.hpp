#pragma once
#include "setsift/checkpoint.hpp"
#include "setsift/rank.hpp"

// Classifiers whose features are gene sets, after Klema, Holec, Zelezny and Tolar (2011).
namespace setsift {

enum class Aggregate { svd, mean, none };
enum class Learner { svm, knn1, knn3, bayes, tree };

/// From samples to a classifier. Every step is learned from the training samples alone.
struct PipelineOptions {
    std::string method = "global";
    MethodOptions tests;
    std::optional<std::size_t> top = 10;  ///< Unset, it is chosen by inner cross-validation.
    std::string set_ranks;                ///< In place of `top`, such as "3,5:8" or "last-9:last".
    Aggregate aggregate = Aggregate::svd;
    Learner learner = Learner::svm;
    DesignOptions design;  ///< The outcome and its classes.
    std::string group;     ///< A column whose samples stay in one fold.
    SetLimits limits;
    DataOptions data;
    std::uint64_t seed = 1;
};

struct ClassifyOptions {
    PipelineOptions pipeline;
    std::size_t folds = 10;
    std::string fold_column;  ///< In place of `folds`.
    std::size_t repeats = 1;
};

struct ClassifyResult {
    std::string comparison;
    Table summary;      ///< The model asked for, and then the baselines.
    Table predictions;  ///< Of the model asked for. A score above 0 means the case class.
    Table confusion;
    Table roc;
    Table chosen_sets;
    std::string description;  ///< The model that all samples would give, in words.
    Log log;
};

/// Cross-validation, beside honest baselines. Without sets, every gene is a feature.
ClassifyResult classify(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                        const ClassifyOptions& options = {}, const Context& context = {});

struct TrainResult {
    std::string model;        ///< The text of model.json.
    std::string description;  ///< The model in words.
    Table features;           ///< `feature gene weight`
    Log log;
};

TrainResult train(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                  const PipelineOptions& options = {}, const Context& context = {});

struct PredictOptions {
    std::optional<GeneMap> gene_map;
    bool ignore_case = false;
    double max_missing = 0.2;  ///< Of the model's genes, in any one sample.
};

struct PredictResult {
    Table predictions;  ///< `sample predicted score`
    Matrix features;    ///< What the classifier saw, by sample.
    Log log;
};

/// A sample's answer does not depend on the other samples.
PredictResult predict(std::string_view model, Expression expression, const PredictOptions& options = {},
                      const Context& context = {});

struct Dataset {
    std::string name;
    Expression expression;
    SampleSheet sheet;
};

struct CompareOptions {
    std::vector<std::string> methods{"gsea", "samgs", "global"};
    MethodOptions tests{.permutations = 1000};
    std::size_t folds = 10;
    std::string outcome;
    std::string group;
    SetLimits limits;
    DataOptions data;
    std::uint64_t seed = 1;
};

/// The paper's factorial study: rankers by choices of sets by aggregations by learners, on each data set.
StudyResult compare(std::vector<Dataset> datasets, const GeneSets& sets, const CompareOptions& options = {},
                    const Checkpoint& checkpoint = {}, const Context& context = {});

}  // namespace setsift
