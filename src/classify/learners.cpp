#include "classify/learners.hpp"

namespace setsift {
namespace {

Neighbours neighbours(Learner learner, Numbers values, NumberSpan labels) {
    return {learner == Learner::knn1 ? 1U : 3U, std::move(values), {labels.begin(), labels.end()}};
}

}  // namespace

Classifier fit_classifier(Learner learner, const Matrix& features, NumberSpan labels) {
    if (learner == Learner::svm) return Svm::fit(features, labels);
    if (learner == Learner::bayes) return Bayes::fit(features, labels);
    if (learner == Learner::tree) return Tree::fit(features, labels);
    return neighbours(learner, features.values, labels);
}

Numbers score_samples(const Classifier& classifier, const Matrix& features) {
    return std::visit([&](const auto& own) { return own.score(features); }, classifier);
}

Numbers fit_and_score(Learner learner, const Matrix& features, NumberSpan labels, const Matrix& others) {
    if (learner == Learner::knn1 || learner == Learner::knn3)
        return neighbours(learner, {}, labels).vote(features.values, others);
    return score_samples(fit_classifier(learner, features, labels), others);
}

}  // namespace setsift
