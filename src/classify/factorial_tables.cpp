#include <cmath>

#include "classify/factorial.hpp"
#include "classify/training.hpp"
#include "stats/wilcoxon.hpp"

// The results of Klema et al., as tables.
namespace setsift {
namespace {

using Names = std::vector<std::string>;
constexpr std::string_view baseline = "all genes";

/// A combination of factors, with its accuracy averaged over the folds.
struct Cell {
    std::string dataset;
    std::string method;
    std::string sets;
    std::string_view aggregate;
    std::string_view learner;
    double accuracy = 0;
};

std::vector<Cell> average_folds(const Journal& journal) {
    std::map<std::string, std::pair<Numbers, double>> totals;
    journal.for_each_record([&](const Json& record) {
        const auto fold = record.get<FoldCounts>();
        auto& [sums, folds] = totals[fold.dataset];
        sums.resize(fold.correct.size());
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += real(fold.correct[i]) / real(fold.tested);
        folds += 1;
    });
    std::vector<Cell> cells;
    for (const auto& entry : totals) {
        std::size_t next = 0;
        const auto add = [&](const std::string& method, const std::string& sets, std::string_view aggregate) {
            for (const auto learner : learner_names)
                cells.push_back({entry.first, method, sets, aggregate, learner,
                                 entry.second.first.at(next++) / entry.second.second});
        };
        for (const std::string method : journal.context().at("methods")) {
            for (const std::string& sets : set_choices()) {
                for (const auto aggregate : aggregate_names) add(method, sets, aggregate);
            }
        }
        add(std::string(baseline), "all", "none");
    }
    return cells;
}

/// Picks cells by their levels. An empty level is any; but for sets it is the two choices that the paper keeps.
struct Selection {
    std::string_view method;
    std::string_view sets;
    std::string_view aggregate;

    bool holds(const Cell& cell) const {
        return (method.empty() || cell.method == method) && (aggregate.empty() || cell.aggregate == aggregate) &&
               (sets.empty() ? cell.sets == "1" || cell.sets == "1:10" : cell.sets == sets);
    }

    /// In the cells' order, so two selections that differ in one factor pair up.
    Numbers accuracies(std::span<const Cell> cells) const {
        Numbers values;
        for (const Cell& cell : cells) {
            if (holds(cell)) values.push_back(cell.accuracy);
        }
        return values;
    }
};
constexpr Selection all_genes{baseline, "all", "none"};

/// Equal accuracies must tie, whatever the order in which their folds were summed.
double without_rounding(double value) {
    return std::round(value * 1e10) / 1e10;
}

Table ranking_table(std::span<const Cell> cells, const Names& methods) {
    std::vector<std::pair<Selection, Numbers>> rows{{all_genes, all_genes.accuracies(cells)}};
    for (const std::string& method : methods) {
        for (const std::string_view sets : {"1:10", "1"}) {
            for (const auto aggregate : aggregate_names)
                rows.emplace_back(Selection{method, sets, aggregate},
                                  Selection{method, sets, aggregate}.accuracies(cells));
        }
    }
    std::ranges::stable_sort(rows, std::greater(), [](const auto& row) {
        return std::pair(without_rounding(median(row.second)), mean(row.second));
    });
    Table table{"rank", "sets", "method", "aggregate", "median", "mean", "sd", "iqr"};
    for (const auto& [levels, values] : rows) {
        table.add_row({table.row_count() + 1, levels.sets, levels.method, levels.aggregate, median(values),
                       mean(values), standard_deviation(values), quantile(values, 0.75) - quantile(values, 0.25)});
    }
    return table;
}

Table by_rank_table(std::span<const Cell> cells) {
    Table table{"sets", "mean", "minimum", "lower_quartile", "median", "upper_quartile", "maximum"};
    for (const std::string& sets : set_choices()) {
        const Numbers values = Selection{.sets = sets}.accuracies(cells);
        table.add_row({sets, mean(values), quantile(values, 0), quantile(values, 0.25), median(values),
                       quantile(values, 0.75), quantile(values, 1)});
    }
    return table;
}

struct Contrast {
    std::string question;
    std::string first_name;
    std::string second_name;
    Selection first;
    Selection second;
};

std::vector<Contrast> contrasts_for(const Names& methods) {
    std::vector<Contrast> contrasts{
        {"high or low ranks", "1:10", "last-9:last", {.sets = "1:10"}, {.sets = "last-9:last"}},
        {"ten sets or one", "1:10", "1", {.sets = "1:10"}, {.sets = "1"}}};
    for (std::size_t i = methods.size(); i-- > 0;) {
        for (std::size_t k = 0; k < i; ++k)
            contrasts.push_back(
                {"ranking method", methods[i], methods[k], {.method = methods[i]}, {.method = methods[k]}});
    }
    contrasts.push_back({"aggregation method", "svd", "mean", {.aggregate = "svd"}, {.aggregate = "mean"}});
    for (const std::string_view sets : {"1", "1:10"}) {
        for (const std::string_view aggregate : {"svd", "mean"}) {
            contrasts.push_back({sets == "1" ? "aggregating one set" : "aggregating ten sets",
                                 std::string(aggregate),
                                 "none",
                                 {"", sets, aggregate},
                                 {"", sets, "none"}});
        }
    }
    for (const std::string& method : methods) {
        for (const auto aggregate : aggregate_names) {
            contrasts.push_back({fmt::format("ten sets by {} or all genes", method),
                                 std::string(aggregate),
                                 std::string(baseline),
                                 {method, "1:10", aggregate},
                                 all_genes});
        }
    }
    return contrasts;
}

/// Each contrast is tested on the paper's pairs and, since those share data sets, on one mean for each data set.
/// Bonferroni-Dunn: p is multiplied by the number of contrasts that answer the same question.
Table tests_table(std::span<const Cell> cells, const Names& methods, std::string& conclusion) {
    const std::size_t datasets = all_genes.accuracies(cells).size() / std::size(learner_names);
    const std::vector<Contrast> contrasts = contrasts_for(methods);
    Table table{"question", "first", "second", "unit", "pairs", "mean_difference", "p_value", "adjusted_p"};
    for (const Contrast& contrast : contrasts) {
        Numbers pairs = contrast.first.accuracies(cells);
        add_scaled(pairs, -1, contrast.second.accuracies(cells));
        Numbers by_dataset;
        for (std::size_t i = 0, each = pairs.size() / datasets; i < datasets; ++i)
            by_dataset.push_back(mean(NumberSpan(pairs).subspan(i * each, each)));
        for (Numbers* differences : {&pairs, &by_dataset}) {
            std::ranges::transform(*differences, differences->begin(), without_rounding);
            const double p = wilcoxon_signed_rank(*differences);
            const double adjusted =
                std::min(1.0, p * real(std::ranges::count(contrasts, contrast.question, &Contrast::question)));
            const double difference = mean(*differences);
            table.add_row({contrast.question, contrast.first_name, contrast.second_name,
                           differences == &pairs ? "pair" : "dataset", differences->size(), difference, p, adjusted});
            if (differences == &pairs || adjusted >= 0.05) continue;
            conclusion += fmt::format("  {}: {} is ahead of {} by {:.1f} points (adjusted p = {:.2g})\n",
                                      contrast.question, difference > 0 ? contrast.first_name : contrast.second_name,
                                      difference > 0 ? contrast.second_name : contrast.first_name,
                                      100 * std::abs(difference), adjusted);
        }
    }
    conclusion =
        conclusion.empty()
            ? fmt::format(
                  "With one value for each of {}, no difference is significant; it takes at least 6 for any to be.\n",
                  count_of(datasets, "data set"))
            : fmt::format("With one value for each of {}, these differences hold:\n{}", count_of(datasets, "data set"),
                          conclusion);
    return table;
}

}  // namespace

StudyResult sum_up_comparison(const Journal& journal) {
    StudyResult result = journal.blank_result();
    if (!journal.is_whole()) return result;
    const Names methods = journal.context().at("methods");
    const std::vector<Cell> cells = average_folds(journal);
    Table accuracies{"dataset", "method", "sets", "aggregate", "learner", "accuracy"};
    for (const Cell& cell : cells)
        accuracies.add_row({cell.dataset, cell.method, cell.sets, cell.aggregate, cell.learner, cell.accuracy});
    result.tables = {{"accuracies", accuracies},
                     {"ranking", ranking_table(cells, methods)},
                     {"by_rank", by_rank_table(cells)},
                     {"tests", tests_table(cells, methods, result.conclusion)}};
    return result;
}

}  // namespace setsift
