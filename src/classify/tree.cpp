#include <cmath>
#include <memory>

#include "classify/learners.hpp"
#include "classify/tree_split.hpp"

namespace setsift {
namespace {

constexpr double confidence = 0.25;
constexpr double confidence_z = 0.6744897501960817;

bool goes_left(double value, double threshold) {
    return value <= threshold + tree_slack;
}

struct Branch {
    Indices samples;
    Split split{};
    std::unique_ptr<Branch> left;
    std::unique_ptr<Branch> right;

    bool is_leaf() const { return !left; }
    void make_leaf() {
        left.reset();
        right.reset();
    }
};

class Builder {
public:
    Builder(const Matrix& features, NumberSpan labels) : features_(features), labels_(labels) {}

    std::unique_ptr<Branch> grow(Indices samples) const {
        auto branch = std::make_unique<Branch>(Branch{std::move(samples)});
        const auto split = branch->samples.size() >= 4 && errors(branch->samples) > 0
                               ? best_split(features_, labels_, branch->samples)
                               : std::nullopt;
        if (!split) return branch;
        auto [left, right] = divide(*split, branch->samples);
        if (left.empty() || right.empty()) return branch;  // Values so large that the label's bit is a gap.
        branch->split = *split;
        branch->left = grow(std::move(left));
        branch->right = grow(std::move(right));
        return branch;
    }

    /// A subtree that makes no fewer training errors than a leaf becomes one.
    void collapse(Branch& branch) const {
        if (over_leaves(branch, branch.samples, &Builder::errors) >= errors(branch.samples)) branch.make_leaf();
        if (branch.is_leaf()) return;
        collapse(*branch.left);
        collapse(*branch.right);
    }

    /// Each node becomes a leaf, or its larger child, if that is not expected to err more.
    void prune(Branch& branch) const {
        if (branch.is_leaf()) return;
        std::tie(branch.left->samples, branch.right->samples) = divide(branch.split, branch.samples);
        prune(*branch.left);
        prune(*branch.right);
        std::unique_ptr<Branch>& larger =
            branch.left->samples.size() > branch.right->samples.size() ? branch.left : branch.right;
        const double as_leaf = expected_errors(branch.samples);
        const double as_tree = over_leaves(branch, branch.samples, &Builder::expected_errors);
        const double as_larger = over_leaves(*larger, branch.samples, &Builder::expected_errors);
        constexpr double margin = 0.1 + tree_slack;
        if (as_leaf <= as_tree + margin && as_leaf <= as_larger + margin) {
            branch.make_leaf();
        } else if (as_larger <= as_tree + margin) {
            const std::unique_ptr<Branch> raised = std::move(larger);
            raised->samples = std::move(branch.samples);
            branch = std::move(*raised);
            prune(branch);
        }
    }

    std::size_t flatten(const Branch& branch, std::vector<Tree::Node>& nodes) const {
        const auto cases = static_cast<std::size_t>(sum_over(branch.samples, labels_));
        const std::size_t index = nodes.size();
        nodes.push_back({{branch.samples.size() - cases, cases}});
        if (branch.is_leaf()) return index;
        const std::size_t left = flatten(*branch.left, nodes);
        const std::size_t right = flatten(*branch.right, nodes);
        nodes[index] = {nodes[index].counts, branch.split.feature, branch.split.threshold, left, right};
        return index;
    }

private:
    std::pair<Indices, Indices> divide(Split split, const Indices& samples) const {
        std::pair<Indices, Indices> sides;
        for (const std::uint32_t sample : samples)
            (goes_left(features_.row(split.feature)[sample], split.threshold) ? sides.first : sides.second)
                .push_back(sample);
        return sides;
    }

    double errors(const Indices& samples) const {
        return std::min(sum_over(samples, labels_), real(samples.size()) - sum_over(samples, labels_));
    }

    /// The upper confidence limit of a leaf's errors.
    double expected_errors(const Indices& samples) const {
        const double n = real(samples.size());
        if (errors(samples) == 0) return n == 0 ? 0 : n * (1 - std::pow(confidence, 1 / n));
        const double f = (errors(samples) + 0.5) / n;
        constexpr double z = confidence_z;
        return n * (f + z * z / (2 * n) + z * std::sqrt(f * (1 - f) / n + z * z / (4 * n * n))) / (1 + z * z / n);
    }

    double over_leaves(const Branch& branch, const Indices& samples,
                       double (Builder::*measure)(const Indices&) const) const {
        if (branch.is_leaf()) return (this->*measure)(samples);
        const auto [left, right] = divide(branch.split, samples);
        return over_leaves(*branch.left, left, measure) + over_leaves(*branch.right, right, measure);
    }

    const Matrix& features_;
    NumberSpan labels_;
};

}  // namespace

Tree Tree::fit(const Matrix& features, NumberSpan labels) {
    const Builder builder(features, labels);
    const std::unique_ptr<Branch> root = builder.grow(first_indices(labels.size()));
    builder.collapse(*root);
    builder.prune(*root);
    Tree tree;
    builder.flatten(*root, tree.nodes);
    return tree;
}

Numbers Tree::score(const Matrix& features) const {
    Numbers scores(features.columns.size());
    for (std::size_t sample = 0; sample < scores.size(); ++sample) {
        for (const Node* node = nodes.data();;
             node =
                 &nodes[goes_left(features.row(node->feature)[sample], node->threshold) ? node->left : node->right]) {
            const auto [references, cases] = node->counts;
            if (references + cases > 0)
                scores[sample] =
                    (real(cases) - real(references)) / real(references + cases);  // An empty leaf keeps its parent's.
            if (node->left == 0) break;
        }
    }
    return scores;
}

}  // namespace setsift
