#pragma once
#include <variant>

#include "setsift/classify.hpp"
#include "stats/summary.hpp"

// The five learners, at the defaults of WEKA 3.6. Features are rows, labels are 0 or 1, and a score above 0 favours 1.
namespace setsift {

/// A linear soft-margin machine with C = 1, on features scaled by their training range.
struct Svm {
    Numbers weights;  ///< In the features' own units.
    double bias = 0;
    Numbers ranges;

    static Svm fit(const Matrix& features, NumberSpan labels);
    Numbers score(const Matrix& features) const;
};

/// Euclidean neighbours, with each feature divided by its range over the training samples and the one being scored.
/// All samples tied with the k-th vote. The score is 2 P(case) - 1.
struct Neighbours {
    std::size_t k = 1;
    Numbers values;  ///< Features by training samples.
    Numbers labels;

    Numbers score(const Matrix& features) const;
    /// The same, with `known_values` in place of `values`.
    Numbers vote(NumberSpan known_values, const Matrix& features) const;
};

/// Gaussian naive Bayes on values rounded to each feature's mean gap. The score is the log odds.
struct Bayes {
    struct Feature {
        double precision = 0;
        std::array<double, 2> mean{};
        std::array<double, 2> sd{};
    };
    std::vector<Feature> features;
    double prior_log_odds = 0;

    static Bayes fit(const Matrix& features, NumberSpan labels);
    Numbers score(const Matrix& values) const;
};

/// C4.5 release 8, pruned at confidence 0.25, with at least 2 samples in a leaf. The score is 2 P(case) - 1.
struct Tree {
    struct Node {
        std::array<std::size_t, 2> counts{};  ///< Of the training samples, by class.
        std::size_t feature = 0;
        double threshold = 0;
        std::size_t left = 0;  ///< For values up to the threshold. Children come after their parent; 0 marks a leaf.
        std::size_t right = 0;
    };
    std::vector<Node> nodes;

    static Tree fit(const Matrix& features, NumberSpan labels);
    Numbers score(const Matrix& features) const;
};

using Classifier = std::variant<Svm, Neighbours, Bayes, Tree>;

inline constexpr std::string_view learner_names[] = {"svm", "knn1", "knn3", "bayes", "tree"};

Classifier fit_classifier(Learner learner, const Matrix& features, NumberSpan labels);
Numbers score_samples(const Classifier& classifier, const Matrix& features);
/// Both at once, for a classifier that is not kept.
Numbers fit_and_score(Learner learner, const Matrix& features, NumberSpan labels, const Matrix& others);

/// 0 or 1. `classes` are the reference and the case; an exact tie goes to the first in byte order, as in WEKA.
inline std::size_t predicted_class(double score, std::span<const std::string> classes) {
    return score > 0 || (score == 0 && classes[1] < classes[0]) ? 1 : 0;
}

}  // namespace setsift
