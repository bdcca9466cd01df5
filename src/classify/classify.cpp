#include "setsift/classify.hpp"

#include "classify/classify_options.hpp"
#include "classify/model.hpp"
#include "classify/performance.hpp"

namespace setsift {
namespace {

struct FoldResult {
    std::vector<Numbers> scores;                                   ///< In the order of `model_names`.
    std::vector<std::pair<Catalogue::Entry, std::size_t>> chosen;  ///< With their ranks.
    Log log;
};

std::vector<FoldScores> model_names(const PipelineOptions& options, bool has_sets) {
    const std::string_view learner = learner_names[static_cast<std::size_t>(options.learner)];
    if (!has_sets) return {{fmt::format("{} on all genes", learner)}, {"majority class"}};
    const std::string sets = !options.set_ranks.empty() ? "sets " + options.set_ranks
                             : options.top              ? fmt::format("top {}", count_of(*options.top, "set"))
                                                        : "top sets";
    return {{fmt::format("{} on {} by {}, aggregate {}", learner, sets, options.method,
                         aggregate_names[static_cast<std::size_t>(options.aggregate)])},
            {"majority class"},
            {"all genes"},
            {"top genes"},
            {"random sets"}};
}

FoldResult run_fold(const LabelledData& data, const Fold& fold, std::size_t number, std::span<const MethodRun> method,
                    const PipelineOptions& options, const Runner& runner) {
    FoldResult result;
    const Training training(data, fold.train, method, options.limits, options.seed, runner, result.log);
    const Matrix test = training.prepare_others(fold.test);
    const Numbers majority(fold.test.size(), 2 * mean(training.labels()) - 1);
    const Numbers all_genes = fit_and_score(options.learner, training.study().values, training.labels(), test);
    if (!data.has_sets()) {
        result.scores = {all_genes, majority};
        return result;
    }
    const Indices sets = choose_sets(data, fold.train, training, method, options, runner);
    const std::vector<LinearFeature> features = training.set_features(sets, options.aggregate);
    const auto score = [&](std::span<const LinearFeature> own) {
        return training.fit_and_score(options.learner, own, test);
    };
    result.scores = {
        score(features), majority, all_genes, score(training.gene_features(training.top_genes(features.size()))),
        score(training.random_features(sets, options.aggregate, Random(options.seed, Purpose::random_sets, number)))};
    const Indices rank_of = ascending_order(training.ranking(0));
    for (const std::uint32_t set : sets) result.chosen.emplace_back(training.study().sets.sets[set], rank_of[set] + 1);
    return result;
}

std::vector<Fold> make_folds(const LabelledData& data, const ClassifyOptions& options, Log& log) {
    std::vector<Fold> folds;
    if (!options.fold_column.empty()) {
        if (options.repeats > 1 || options.folds != ClassifyOptions().folds)
            refuse("--fold-column fixes the folds, so --folds and --repeats do not apply");
        folds = folds_from_column(data, options.fold_column);
    }
    const Indices all = first_indices(data.groups.size());
    const bool by_default = options.folds == ClassifyOptions().folds;
    const std::size_t wanted = by_default ? balanced_fold_count(data, all, options.folds) : options.folds;
    for (std::size_t repeat = 0; options.fold_column.empty() && repeat < options.repeats; ++repeat) {
        std::ranges::move(stratified_folds(data, all, wanted, Random(options.pipeline.seed, Purpose::folds, repeat)),
                          std::back_inserter(folds));
    }
    require_trainable(data, folds);
    const std::size_t count = folds.size() / options.repeats;
    if (options.fold_column.empty() && count < options.folds)
        note(log, "used {} folds, one for each sample or group{}", count, by_default ? " of the smaller class" : "");
    const auto one_class = static_cast<std::size_t>(
        std::ranges::count_if(folds, [&](const Fold& fold) { return smaller_class(data, fold.test) == 0; }));
    if (one_class > 0)
        note(log, "{} of {} folds test only one class and have no AUC; use fewer --folds to change that", one_class,
             folds.size());
    return folds;
}

Table predictions_table(const LabelledData& data, std::span<const Fold> folds, std::size_t repeats,
                        const FoldScores& model) {
    Table table{"sample", "fold", "class", "predicted", "score", "repeat"};
    const std::size_t per_repeat = folds.size() / repeats;
    for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
        std::vector<std::pair<std::size_t, double>> tested(data.groups.size());
        for (std::size_t fold = repeat * per_repeat; fold < (repeat + 1) * per_repeat; ++fold) {
            for (std::size_t i = 0; i < folds[fold].test.size(); ++i)
                tested[folds[fold].test[i]] = {fold, model.scores[fold][i]};
        }
        for (std::size_t sample = 0; sample < tested.size(); ++sample) {
            const auto [fold, score] = tested[sample];
            table.add_row({data.samples()[sample], folds[fold].name,
                           data.classes()[static_cast<std::size_t>(data.labels()[sample])],
                           data.classes()[predicted_class(score, data.classes())], score, repeat + 1});
        }
    }
    return table;
}

Table chosen_table(std::span<const FoldResult> results) {
    std::map<std::pair<std::string, std::string>, Numbers> ranks;
    for (const FoldResult& result : results) {
        for (const auto& [set, rank] : result.chosen) ranks[{set.name, set.collection}].push_back(real(rank));
    }
    std::vector<std::pair<std::pair<std::string, std::string>, Numbers>> sets(ranks.begin(), ranks.end());
    std::ranges::stable_sort(
        sets, {}, [](const auto& entry) { return std::pair(-real(entry.second.size()), mean(entry.second)); });
    Table table{"set", "folds", "share", "mean_rank", "collection"};
    for (const auto& [name, own] : sets)
        table.add_row({name.first, own.size(), real(own.size()) / real(results.size()), mean(own), name.second});
    return table;
}

/// The first fold's notes stand for all. What any fold left out is listed.
void merge_logs(std::span<const FoldResult> results, Log& log) {
    for (const std::string& text : results[0].log.notes) note(log, "in the first fold, {}", text);
    for (const std::string& text : results[0].log.warnings) warn(log, "in the first fold, {}", text);
    std::map<std::pair<std::string, std::string>, std::pair<std::string, std::size_t>> left_out;
    for (const FoldResult& result : results) {
        for (const Skipped& entry : result.log.skipped)
            ++left_out.try_emplace({entry.kind, entry.name}, entry.reason, 0).first->second.second;
    }
    for (const auto& [what, why] : left_out)
        log.skipped.push_back(
            {what.first, what.second, fmt::format("{} (in {} of {} folds)", why.first, why.second, results.size())});
}

}  // namespace

ClassifyResult classify(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                        const ClassifyOptions& options, const Context& context) {
    validate(options);
    const PipelineOptions& pipeline = options.pipeline;
    const std::vector<MethodRun> method = pipeline_method(pipeline, !sets.empty());
    const Runner runner(context);
    ClassifyResult result;
    const LabelledData data(std::move(expression), sheet, sets, pipeline.data, pipeline.design, pipeline.group,
                            result.log);
    const std::vector<Fold> folds = make_folds(data, options, result.log);

    std::vector<FoldResult> results(folds.size());
    runner.for_each("cross-validation", folds.size(), [&](std::size_t fold, std::size_t) {
        results[fold] = run_fold(data, folds[fold], fold, method, pipeline, runner.serial());
    });
    std::vector<FoldScores> models = model_names(pipeline, data.has_sets());
    Numbers counts;
    for (const FoldResult& fold : results) {
        for (std::size_t model = 0; model < models.size(); ++model) models[model].scores.push_back(fold.scores[model]);
        counts.push_back(real(fold.chosen.size()));
    }
    merge_logs(results, result.log);
    if (!pipeline.top)
        note(result.log, "--top auto chose from {} to {} sets, with a median of {}", std::ranges::min(counts),
             std::ranges::max(counts), median(counts));

    result.comparison = data.measurements.comparison->description;
    result.summary = performance_table(data, folds, options.repeats, models);
    result.predictions = predictions_table(data, folds, options.repeats, models[0]);
    result.confusion = confusion_table(data, folds, models[0]);
    result.roc = roc_table(data, folds, models);
    result.chosen_sets = chosen_table(results);
    Log unread;
    const Training whole(data, first_indices(data.groups.size()), method, pipeline.limits, pipeline.seed, runner,
                         unread);
    result.description = learn_model(data, whole, method, pipeline, runner).description;
    return result;
}

}  // namespace setsift
