#pragma once
#include "classify/folds.hpp"
#include "classify/learners.hpp"
#include "rank/ranking.hpp"
#include "scores/linear_features.hpp"

namespace setsift {

inline constexpr std::string_view aggregate_names[] = {"svd", "mean", "none"};

/// Ranks from 0, for text such as "3,5:8" or "last-9:last" and `count` ranked sets.
Indices parse_set_ranks(std::string_view text, std::size_t count);

/// Training samples with what is learned from them before any classifier: the recipe, and each method's ranking of the
/// sets. No other sample or label is within its reach.
class Training {
public:
    /// `methods` is not used if the data have no sets.
    Training(const LabelledData& data, const Indices& samples, std::span<const MethodRun> methods,
             const SetLimits& limits, std::uint64_t seed, const Runner& runner, Log& log);

    const Study& study() const { return study_; }
    const Numbers& labels() const { return labels_; }
    const Indices& ranking(std::size_t method) const { return rankings_[method]; }

    std::vector<LinearFeature> set_features(const Indices& sets, Aggregate aggregate) const;
    /// Sets of the same sizes, drawn from all genes.
    std::vector<LinearFeature> random_features(const Indices& sets, Aggregate aggregate, Random random) const;
    std::vector<LinearFeature> gene_features(const Indices& genes) const;
    /// By |t|.
    Indices top_genes(std::size_t count) const;

    /// Other samples of the same data, as the recipe makes them.
    Matrix prepare_others(const Indices& samples) const;

    /// Learns from the training samples and scores `others`.
    Numbers fit_and_score(Learner learner, std::span<const LinearFeature> features, const Matrix& others) const;

private:
    std::vector<LinearFeature> features_of(const SetIndex& members, std::span<const std::string> names,
                                           Aggregate aggregate) const;

    const LabelledData& data_;
    Runner runner_;
    Study study_;
    Numbers labels_;
    Numbers evidence_;
    std::vector<Indices> rankings_;
};

/// The sets that `options` asks for. For `--top auto`, cross-validation within `samples` finds how many.
Indices choose_sets(const LabelledData& data, const Indices& samples, const Training& training,
                    std::span<const MethodRun> method, const PipelineOptions& options, const Runner& runner);

}  // namespace setsift
