#include "classify/performance.hpp"

#include <cmath>

#include "classify/learners.hpp"
#include "kernels/sort.hpp"
#include "stats/intervals.hpp"
#include "stats/wilcoxon.hpp"

namespace setsift {
namespace {

/// [class][predicted]
using Confusion = std::array<std::array<std::size_t, 2>, 2>;

Confusion confusion_of(const LabelledData& data, std::span<const Fold> folds, const FoldScores& model) {
    Confusion counts{};
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        for (std::size_t i = 0; i < folds[fold].test.size(); ++i) {
            ++counts[static_cast<std::size_t>(data.labels()[folds[fold].test[i]])]
                    [predicted_class(model.scores[fold][i], data.classes())];
        }
    }
    return counts;
}

/// Samples of one group may err together, so the groups are counted.
double independent_units(const LabelledData& data, std::optional<double> label) {
    const Indices samples =
        indices_where(data.groups.size(), [&](std::size_t i) { return !label || data.labels()[i] == *label; });
    return real(sorted_distinct(pick(data.groups, samples)).size());
}

/// The false and true positive rates as the threshold falls, from (0, 0). Tied scores are one step.
std::vector<std::pair<double, double>> roc_corners(const Numbers& scores, const Numbers& labels) {
    const Indices order = kernels::sorted_order(scores, true);
    const double all_cases = sum(labels);
    std::vector<std::pair<double, double>> corners(1);
    double cases = 0;
    const auto score = [&](std::size_t i) { return scores[order[i]]; };
    for_each_run(order.size(), score, [&](std::size_t first, std::size_t last) {
        cases += sum_over(Members(order).subspan(first, last - first), labels);
        corners.emplace_back((real(last) - cases) / (real(labels.size()) - all_cases), cases / all_cases);
    });
    return corners;
}

/// The highest sensitivity at this false positive rate, with the corners joined by straight lines.
double sensitivity_at(double rate, std::span<const std::pair<double, double>> corners) {
    const auto after = std::ranges::upper_bound(corners, std::pair(rate + 1e-12, 2.0));
    if (after == corners.end()) return 1;
    const auto [x, y] = *std::prev(after);
    return y + (after->second - y) * std::max(rate - x, 0.0) / (after->first - x);
}

}  // namespace

Table performance_table(const LabelledData& data, std::span<const Fold> folds, std::size_t repeats,
                        std::span<const FoldScores> models) {
    Table table{"model",        "accuracy",      "balanced_accuracy",     "auc",
                "accuracy_low", "accuracy_high", "balanced_accuracy_low", "balanced_accuracy_high",
                "auc_low",      "auc_high"};
    for (const FoldScores& model : models) {
        const Confusion counts = confusion_of(data, folds, model);
        const double accuracy = real(counts[0][0] + counts[1][1]) / real(repeats * data.groups.size());
        const Interval accuracy_interval = wilson_interval(accuracy, independent_units(data, std::nullopt));
        // The two classes' Wilson intervals, combined as by Newcombe (1998).
        double balanced = 0;
        Interval arms{0, 0};
        for (std::size_t label = 0; label < 2; ++label) {
            const double recall = real(counts[label][label]) / real(counts[label][0] + counts[label][1]);
            const Interval own = wilson_interval(recall, independent_units(data, real(label)));
            balanced += recall / 2;
            arms = {std::hypot(arms.low, (recall - own.low) / 2), std::hypot(arms.high, (own.high - recall) / 2)};
        }
        Numbers areas;
        for (std::size_t fold = 0; fold < folds.size(); ++fold) {
            if (const double area = area_under_curve(model.scores[fold], pick(data.labels(), folds[fold].test));
                !std::isnan(area))
                areas.push_back(area);
        }
        // An AUC's variance is at most that of a share of the smaller class (Birnbaum and Klose 1957).
        const Interval area_interval =
            wilson_interval(mean(areas), std::min(independent_units(data, 0), independent_units(data, 1)));
        table.add_row({model.model, accuracy, balanced, mean(areas), accuracy_interval.low, accuracy_interval.high,
                       balanced - arms.low, balanced + arms.high, area_interval.low, area_interval.high});
    }
    return table;
}

Table confusion_table(const LabelledData& data, std::span<const Fold> folds, const FoldScores& model) {
    const Confusion counts = confusion_of(data, folds, model);
    Table table{"class", "predicted", "samples"};
    for (const std::size_t label : {1U, 0U}) {
        for (const std::size_t predicted : {1U, 0U})
            table.add_row({data.classes()[label], data.classes()[predicted], counts[label][predicted]});
    }
    return table;
}

Table roc_table(const LabelledData& data, std::span<const Fold> folds, std::span<const FoldScores> models) {
    constexpr std::size_t steps = 100;
    Table table{"model", "false_positive_rate", "true_positive_rate"};
    const Indices usable =
        indices_where(folds.size(), [&](std::size_t fold) { return smaller_class(data, folds[fold].test) > 0; });
    for (const FoldScores& model : models) {
        std::vector<std::vector<std::pair<double, double>>> curves;
        for (const std::uint32_t fold : usable)
            curves.push_back(roc_corners(model.scores[fold], pick(data.labels(), folds[fold].test)));
        for (std::size_t step = 0; step <= steps && !usable.empty(); ++step) {
            double total = 0;
            for (const auto& corners : curves) total += sensitivity_at(real(step) / steps, corners);

            table.add_row({model.model, real(step) / steps, std::round(1e9 * total / real(usable.size())) / 1e9});
        }
    }
    return table;
}

}  // namespace setsift
