#include <cmath>

#include "classify/model.hpp"
#include "kernels/sort.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_lines = 20;

void describe_node(const Model& model, const Tree& tree, const Tree::Node& node, const std::string& indent,
                   std::string& text) {
    for (const bool left : {true, false}) {
        const Tree::Node& child = tree.nodes[left ? node.left : node.right];
        text += fmt::format("{}if {} {} {:.6g}", indent, model.features[node.feature].name, left ? "<=" : ">",
                            node.threshold);
        if (child.left != 0) {
            describe_node(model, tree, child, indent + "  ", text += "\n");
            continue;
        }
        const auto& counts = child.counts[0] + child.counts[1] > 0 ? child.counts : node.counts;
        const std::size_t label = predicted_class(real(counts[1]) - real(counts[0]), model.classes);
        text += fmt::format(": {} ({} of {} training samples)\n", model.classes[label], child.counts[label],
                            child.counts[0] + child.counts[1]);
    }
}

/// The genes that weigh most in a projection, with their signs.
std::string leading_genes(std::span<const std::string> names, const LinearFeature& feature) {
    if (feature.genes.size() == 1) return "";
    if (std::ranges::min(feature.weights) == std::ranges::max(feature.weights))
        return fmt::format(" (the mean of {} genes)", feature.genes.size());
    Indices order = order_by(feature.genes.size(), [&](std::size_t i) { return -std::abs(feature.weights[i]); });
    order.resize(std::min<std::size_t>(order.size(), 3));
    std::vector<std::string> genes;
    for (const std::uint32_t i : order)
        genes.push_back((feature.weights[i] < 0 ? "low " : "high ") + names[feature.genes[i]]);
    return fmt::format(" ({} genes; it rises with {})", feature.genes.size(), join(genes, ", "));
}

/// The difference of the class means, in the feature's standard deviations.
Numbers separations(const Matrix& features, NumberSpan labels) {
    Numbers contrast(labels.begin(), labels.end());
    const double centre = mean(labels);
    const double squares = variance(labels) * real(labels.size() - 1);
    for (double& label : contrast) label = (label - centre) / squares;
    Numbers effects;
    for (std::size_t i = 0; i < features.rows.size(); ++i) {
        const NumberSpan row = features.row(i);
        const double deviation = standard_deviation(row);
        effects.push_back(deviation > 1e-12 * std::abs(row[0]) ? dot(row, contrast) / deviation : 0);
    }

    return effects;
}

}  // namespace

std::string describe_model(const Model& model, std::span<const std::string> genes, const Matrix& features,
                           NumberSpan labels) {
    const std::string subject =
        fmt::format("on {}, trained on {}.", count_of(model.features.size(), "feature"), model.trained_on);
    if (const auto* tree = std::get_if<Tree>(&model.classifier)) {
        std::string text = fmt::format("A decision tree {}\n", subject);
        const Tree::Node& root = tree->nodes[0];
        if (root.left == 0)
            return text +
                   fmt::format(
                       "  No split was worth keeping: always {}\n",
                       model.classes[predicted_class(real(root.counts[1]) - real(root.counts[0]), model.classes)]);
        describe_node(model, *tree, root, "  ", text);
        return text;
    }
    const auto* svm = std::get_if<Svm>(&model.classifier);
    const auto* neighbours = std::get_if<Neighbours>(&model.classifier);
    Numbers weights = svm != nullptr ? svm->weights : separations(features, labels);
    if (svm != nullptr) std::ranges::transform(svm->weights, svm->ranges, weights.begin(), std::multiplies());
    std::string text =
        svm != nullptr
            ? fmt::format("A linear SVM {} Weights, over each feature's range:\n", subject)
            : fmt::format("{} {} The class difference of each, in standard deviations:\n",
                          neighbours != nullptr ? fmt::format("{}-nearest neighbours", neighbours->k) : "Naive Bayes",
                          subject);
    Numbers magnitudes = weights;
    for (double& weight : magnitudes) weight = std::abs(weight);
    const Indices order = kernels::sorted_order(magnitudes, true);
    for (const std::uint32_t i : std::span(order).first(std::min(order.size(), most_lines))) {
        text += fmt::format("  {:+7.3f}  higher means {}: {}{}\n", weights[i], model.classes[weights[i] > 0 ? 1 : 0],
                            model.features[i].name, leading_genes(genes, model.features[i]));
    }
    return text + (order.size() > most_lines ? fmt::format("  and {} more\n", order.size() - most_lines) : "");
}

}  // namespace setsift
