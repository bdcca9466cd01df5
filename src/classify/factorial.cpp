#include "classify/factorial.hpp"

#include "checkpoint/identity.hpp"
#include "classify/classify_options.hpp"

namespace setsift {
namespace {

struct Task {
    const LabelledData* data;
    std::string dataset;
    Fold fold;
};

FoldCounts run_task(const Task& task, std::span<const MethodRun> methods, const CompareOptions& options,
                    const Runner& runner) {
    const LabelledData& data = *task.data;
    Log unread;
    const Training training(data, task.fold.train, methods, options.limits, options.seed, runner, unread);
    const Matrix test = training.prepare_others(task.fold.test);
    FoldCounts counts{task.dataset, task.fold.test.size(), {}};
    const auto try_learners = [&](const Matrix& known, const Matrix& unknown) {
        for (std::size_t learner = 0; learner < std::size(learner_names); ++learner) {
            const Numbers scores = fit_and_score(static_cast<Learner>(learner), known, training.labels(), unknown);
            const auto right = [&](std::size_t i) {
                return real(predicted_class(scores[i], data.classes())) == data.labels()[task.fold.test[i]];
            };
            counts.correct.push_back(indices_where(scores.size(), right).size());
            runner.poll();
        }
    };
    for (std::size_t method = 0; method < methods.size(); ++method) {
        const Indices& ranking = training.ranking(method);
        for (const std::string& choice : set_choices()) {
            for (std::size_t aggregate = 0; aggregate < std::size(aggregate_names); ++aggregate) {
                const auto features = training.set_features(pick(ranking, parse_set_ranks(choice, ranking.size())),
                                                            static_cast<Aggregate>(aggregate));
                try_learners(evaluate(features, training.study().values), evaluate(features, test));
            }
        }
    }
    try_learners(training.study().values, test);
    return counts;
}

/// Runs `work`, and names the data set in whatever it has to say.
template <class Work>
void within(const std::string& dataset, Log& log, Work work) {
    Log own;
    try {
        work(own);
    } catch (const InputError& error) {
        refuse("data set {}: {}", quote(dataset), error.what());
    }
    for (const std::string& text : own.notes) note(log, "{}: {}", dataset, text);
    for (const std::string& text : own.warnings) {
        // A warning about the sets is the same for every data set.
        const auto earlier =
            std::ranges::find_if(log.warnings, [&](const std::string& other) { return other.ends_with(": " + text); });
        if (earlier == log.warnings.end())
            warn(log, "{}: {}", dataset, text);
        else
            earlier->insert(earlier->size() - text.size() - 2, ", " + dataset);
    }
    for (const Skipped& entry : own.skipped)
        log.skipped.push_back({entry.kind, entry.name, fmt::format("{}: {}", dataset, entry.reason)});
}

}  // namespace

std::vector<std::string> set_choices() {
    std::vector<std::string> choices;
    for (int rank = 1; rank <= 10; ++rank) choices.push_back(std::to_string(rank));
    for (int before = 9; before > 0; --before) choices.push_back(fmt::format("last-{}", before));
    choices.insert(choices.end(), {"last", "1:10", "last-9:last"});
    return choices;
}

StudyResult compare(std::vector<Dataset> datasets, const GeneSets& sets, const CompareOptions& options,
                    const Checkpoint& checkpoint, const Context& context) {
    validate(options);
    require_sets(sets);
    if (datasets.empty()) refuse("--datasets is required, with a row for each data set");
    std::ranges::sort(datasets, {}, &Dataset::name);
    if (const auto twice = std::ranges::adjacent_find(datasets, {}, &Dataset::name); twice != datasets.end())
        refuse("two data sets are called {}", quote(twice->name));
    const Runner runner(context);
    Journal::Study study{.command = "compare", .identity = changed_options(options)};
    const std::vector<MethodRun> methods = choose_methods(options.methods, options.tests, nullptr, study.log);
    study.context["seed"] = std::to_string(options.seed);
    for (const MethodRun& method : methods) study.context["methods"].push_back(method.label);

    std::vector<LabelledData> all;
    all.reserve(datasets.size());
    std::vector<Task> tasks;
    for (Dataset& dataset : datasets) {
        within(dataset.name, study.log, [&](Log& log) {
            const LabelledData& data =
                all.emplace_back(std::move(dataset.expression), dataset.sheet, sets, options.data,
                                 DesignOptions{.outcome = options.outcome}, options.group, log);
            const Indices samples = first_indices(data.groups.size());
            const std::size_t count = balanced_fold_count(data, samples, options.folds);
            if (count < options.folds)
                note(log, "used {} folds, one for each sample or group of the smaller class", count);
            const std::vector<Fold> folds =
                stratified_folds(data, samples, count, Random(options.seed, Purpose::folds, 0));
            require_trainable(data, folds);
            for (const Fold& fold : folds) tasks.push_back({&data, dataset.name, fold});
            // The whole data set is prepared only to report on it and to identify it. Each fold learns its own recipe.
            const Study whole = prepare(data.measurements, data.measurements.measured,
                                        data.measurements.settings.smallest_class, options.limits, false, runner, log);
            if (whole.sets.size() < 20)
                refuse("the study takes the first and the last ten sets, but only {} pass the size limits",
                       whole.sets.size());
            study.identity["datasets"][dataset.name] =
                checksum_of(whole.values) + checksum_of(Json{data.labels(), data.groups});
            study.identity["sets"][dataset.name] = checksum_of(whole.sets.sets, whole.sets.members);
        });
    }
    study.items = tasks.size();

    const Journal journal = Journal::open(checkpoint, study);
    journal.complete(
        "comparing", [&](std::size_t item) { return Json(run_task(tasks[item], methods, options, runner.serial())); },
        runner);
    return sum_up_comparison(journal);
}

}  // namespace setsift
