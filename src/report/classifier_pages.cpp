#include "report/pages.hpp"

namespace setsift {
namespace {

constexpr std::string_view citation = "Klema et al. 2011, ISBRA, LNCS 6674:274";

std::string pipeline_in_words(const Output& run) {
    const std::string learner = fmt::format("{} at the defaults of WEKA", option_of(run, "learner"));
    if (fact_of(run, "has_sets") != "true")
        return fmt::format("{}All genes were given to the learner {}.", preparation_in_words(run), learner);
    const std::string ranks = option_of(run, "set-ranks");
    const std::string top = option_of(run, "top");
    return fmt::format(
        "{}Gene sets with {} to {} measured members were ranked by {}. {} were aggregated by {} and given to the "
        "learner {} ({}).",
        preparation_in_words(run), option_of(run, "min-size"), option_of(run, "max-size"), option_of(run, "method"),
        !ranks.empty()  ? "Ranks " + ranks
        : top == "auto" ? "The best, as many as inner cross-validation chose,"
                        : "The best " + top,
        option_of(run, "aggregate"), learner, citation);
}

std::string verdict(const Table& summary) {
    const Numbers balanced = summary.numbers("balanced_accuracy");
    std::string text =
        fmt::format("The model predicted {} of the samples that it had not seen (95% interval {} to {}). ",
                    percent(summary.numbers("accuracy")[0]), percent(summary.numbers("accuracy_low")[0]),
                    percent(summary.numbers("accuracy_high")[0]));
    if (summary.numbers("balanced_accuracy_low")[0] <= 0.5)
        return text + "Allowing for the class sizes, that is not clearly better than chance.";
    std::vector<std::string> rivals;
    for (std::size_t i = 2; i < balanced.size(); ++i) {
        if (balanced[i] >= balanced[0]) rivals.push_back(summary.texts("model")[i]);
    }
    if (balanced.size() <= 2) return text + "That is better than chance.";
    if (!rivals.empty())
        return text + fmt::format(
                          "That is better than chance, but {} did at least as well: the sets add interpretation here, "
                          "not accuracy.",
                          in_words(rivals));
    const bool clear = summary.numbers("balanced_accuracy_low")[0] > std::ranges::max(NumberSpan(balanced).subspan(1));
    return text +
           (clear ? "That is clearly ahead of every baseline."
                  : "That is better than chance and ahead of every baseline, though not by more than its uncertainty.");
}

void add_performance(Page& page, const Output& run) {
    page.section("Against the baselines");
    page.table(run.tables.at("summary"), {{"model", "Model"},
                                          {"accuracy", "Accuracy"},
                                          {"balanced_accuracy", "Balanced accuracy"},
                                          {"balanced_accuracy_low", "95% from"},
                                          {"balanced_accuracy_high", "to"},
                                          {"auc", "AUC"}});
    Plot roc{"", {"False positive rate", 0, 1}, {"True positive rate", 0, 1}, {}};
    const Rows curves(run.tables.at("roc"));
    for (const std::string& model : curves.levels("model")) {
        const Rows rows = curves.where("model", model);
        Series line = nth_line(roc.series.size(), roc.series.empty() ? "the model" : model,
                               rows.numbers("false_positive_rate"), rows.numbers("true_positive_rate"));
        line.x.insert(line.x.begin(), 0);
        line.y.insert(line.y.begin(), 0);
        if (model == "majority class") line.colour = ink::faint;
        roc.series.push_back(std::move(line));
    }
    const Rows confusion(run.tables.at("confusion"));
    HeatMap counts{.cells = {confusion.levels("class"), confusion.levels("class"), confusion.numbers("samples")},
                   .show_values = true};
    for (std::string& name : counts.cells.rows) name.insert(0, "truly ");
    counts.limit = 1.3 * std::ranges::max(counts.cells.values);
    page.side_by_side([&] {
        if (curves.size() > 0)
            page.figure("roc", plot_grid({roc}, 1, 480, 420), "ROC curves, averaged over the folds.");
        page.figure("confusion", heat_map(counts, 380), "The model's predictions, in columns, for each true class.");
    });
}

/// Figure 2 of the paper.
void add_accuracy_by_rank(Page& page, const Table& by_rank) {
    const Numbers means = by_rank.numbers("mean");
    Axis accuracy{"Mean accuracy"};
    accuracy.include(NumberSpan(means).first(20));
    std::vector<Plot> plots;
    for (const bool top : {true, false}) {
        Series points{.y = {means.begin() + (top ? 0 : 10), means.begin() + (top ? 10 : 20)}, .mark = Mark::points};
        for (int i = 0; i < 10; ++i) points.x.push_back(top ? i + 1 : i - 9);
        const double correlation = pearson(points.x, points.y);
        const double slope =
            std::isnan(correlation) ? 0 : correlation * standard_deviation(points.y) / standard_deviation(points.x);
        const Series trend{"",
                           {points.x.front(), points.x.back()},
                           {mean(points.y) - 4.5 * slope, mean(points.y) + 4.5 * slope},
                           ink::up};
        plots.push_back({top ? "The ten best sets" : "The ten worst sets",
                         {top ? "Rank of the set" : "Rank, counted back from the last"},
                         accuracy,
                         {trend, points}});
    }
    page.figure("figure_2_single_sets", plot_grid(plots, 2),
                "Accuracy from a single set, by its rank, with least-squares lines (Figure 2 of the paper).");
    std::vector<RowMark> boxes;
    for (const std::size_t row : {20U, 21U}) {
        const auto field = [&](std::string_view name) { return by_rank.numbers(name).at(row); };
        boxes.push_back({.label = row == 20 ? "The ten best together" : "The ten worst together",
                         .value = field("median"),
                         .interval = {field("minimum"), field("maximum")},
                         .box = {field("lower_quartile"), field("upper_quartile")}});
    }
    page.figure("figure_2_ten_sets", row_chart(boxes, {"Accuracy"}),
                "Median, quartiles and range over data sets, methods, aggregations and learners.");
}

}  // namespace

Report classify_report(const Output& run) {
    Page page(run);
    page.title(fmt::format("Predicting {}", fact_of(run, "comparison")));
    page.lead(verdict(run.tables.at("summary")));
    page.checks(
        {{true, "Leaks", "Normalisation, ranking, aggregation and learning saw only each fold's training samples."},
         {!option_of(run, "group").empty(), "Related samples",
          option_of(run, "group").empty()
              ? "Samples were taken as independent. If some share a patient or a batch, give --group, or the accuracy "
                "is too high."
              : fmt::format("Samples with the same {} stayed in one fold.", option_of(run, "group"))}});
    add_performance(page, run);
    const Rows chosen = Rows(run.tables.at("chosen_sets")).first(20);
    if (chosen.size() > 0) {
        std::vector<RowMark> rows;
        const Numbers shares = chosen.numbers("share");
        for (const std::string& set : chosen.texts("set"))
            rows.push_back({.label = set, .value = shares[rows.size()], .interval = {0, shares[rows.size()]}});
        page.section("Chosen sets");
        page.figure("chosen_sets", row_chart(rows, {"Share of folds", 0, 1}),
                    "How often each set was among the features.");
    }
    page.section("The model");
    page.paragraph("Learned in the same way from all samples, as setsift train would save it.");
    page.preformatted(fact_of(run, "model"));
    page.section("Predictions");
    page.explorer(
        run.tables.at("predictions"),
        {{"sample", "Sample"}, {"fold", "Fold"}, {"class", "Class"}, {"predicted", "Predicted"}, {"score", "Score"}},
        std::array<std::string_view, 2>{"class", "predicted"});
    return page.finish(fmt::format(
        "{} Performance was estimated by {}-fold cross-validation, with every step learned inside the training fold.",
        pipeline_in_words(run), Rows(run.tables.at("predictions")).levels("fold").size()));
}

Report train_report(const Output& run) {
    Page page(run);
    page.title("A saved classifier");
    page.lead(
        "model.json holds all that setsift predict needs. How well it predicts is not shown here: setsift classify "
        "measures that, with the same options.");
    page.checks({});
    page.section("The model");
    page.preformatted(fact_of(run, "model"));
    page.section("Genes of each feature");
    page.explorer(run.tables.at("features"), {{"feature", "Feature"}, {"gene", "Gene"}, {"weight", "Weight"}}, {});
    return page.finish(pipeline_in_words(run));
}

Report predict_report(const Output& run) {
    const Rows predictions(run.tables.at("predictions"));
    std::vector<std::string> counts;
    for (const std::string& name : predictions.levels("predicted"))
        counts.push_back(fmt::format("{} as {}", predictions.where("predicted", name).size(), name));
    Page page(run);
    page.title(fmt::format("Predictions for {}", count_of(predictions.size(), "sample")));
    page.lead(fmt::format(
        "The model classified {}. The further a score is from 0, the clearer the case; it is not a probability.",
        in_words(counts)));
    page.checks({});
    page.section("Predictions");
    page.explorer(run.tables.at("predictions"), {{"sample", "Sample"}, {"predicted", "Predicted"}, {"score", "Score"}},
                  std::array<std::string_view, 1>{"predicted"});
    return page.finish("Each sample was normalised and classified on its own, by a model trained beforehand.");
}

Report compare_report(const Output& run) {
    const Table& ranking = run.tables.at("ranking");
    const Rows accuracies(run.tables.at("accuracies"));
    Page page(run);
    page.title(fmt::format("Gene set classifiers on {}", count_of(accuracies.levels("dataset").size(), "data set")));
    const std::string& best = ranking.texts("method")[0];
    page.lead(fmt::format("The best median accuracy, {}, came from {}.", percent(ranking.numbers("median")[0]),
                          ranking.texts("sets")[0] == "all"
                              ? best
                              : fmt::format("sets {} by {}, with aggregation {}", ranking.texts("sets")[0], best,
                                            ranking.texts("aggregate")[0])));
    page.preformatted(fact_of(run, "conclusion"));
    page.checks({{false, "Dependent pairs",
                  "The paper's tests count each learner and setting on a data set as a new pair, which overstates the "
                  "evidence. Trust the rows whose unit is the data set."}});
    page.section("Ranking");
    page.paragraph("Accuracy over all data sets and learners (Table 3 of the paper).");
    page.table(ranking, {{"rank", "Rank"},
                         {"sets", "Sets"},
                         {"method", "Method"},
                         {"aggregate", "Aggregation"},
                         {"median", "Median"},
                         {"mean", "Mean"},
                         {"sd", "SD"},
                         {"iqr", "IQR"}});
    page.section("Accuracy by rank");
    add_accuracy_by_rank(page, run.tables.at("by_rank"));
    page.section("Tests");
    page.explorer(run.tables.at("tests"),
                  {{"unit", "Unit"},
                   {"question", "Question"},
                   {"first", "First"},
                   {"second", "Second"},
                   {"pairs", "Pairs"},
                   {"mean_difference", "Difference"},
                   {"p_value", "p"},
                   {"adjusted_p", "Adjusted p"}},
                  std::array<std::string_view, 1>{"unit"});
    return page.finish(
        fmt::format("Following {}, every combination of a ranking method, 22 choices of sets, 3 aggregations and 5 "
                    "learners was cross-validated on each data set, with every "
                    "step learned inside the training fold. Accuracies were averaged over folds and compared by "
                    "Wilcoxon's signed-rank test with the Bonferroni-Dunn adjustment.",
                    citation));
}

}  // namespace setsift
