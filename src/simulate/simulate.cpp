#include "checkpoint/identity.hpp"
#include "checkpoint/table_json.hpp"
#include "rank/ranking.hpp"
#include "simulate/run.hpp"
#include "simulate/simulate_options.hpp"
#include "support/checksum.hpp"

namespace setsift {
namespace {

std::vector<GeneModel> master_models(const Cohort& cohort, const SimulateOptions& options, const Runner& runner,
                                     Log& log) {
    std::vector<GeneModel> masters = options.given_models;
    const std::vector<std::string> named = sorted_distinct(options.master_genes);
    if (!masters.empty() && !named.empty()) {
        std::erase_if(masters, [&](const GeneModel& model) { return !std::ranges::binary_search(named, model.gene); });
        if (masters.size() < named.size())
            refuse("--master names a gene that --models lacks, among {}", examples(named));
    } else if (!named.empty()) {
        Indices genes;
        for (const std::string& gene : named) genes.push_back(cohort.position(gene));
        masters = cohort.fit(genes, runner);
    } else if (masters.empty()) {
        const Indices in_sets = indices_where(cohort.values.rows.size(),
                                              [&](std::size_t gene) { return !cohort.sets_of_gene[gene].empty(); });
        masters = choose_masters(cohort.fit(in_sets, runner), options.models.masters, log);
    }
    std::ranges::sort(masters, {}, &GeneModel::gene);
    if (const auto twice = std::ranges::adjacent_find(masters, {}, &GeneModel::gene); twice != masters.end())
        refuse("--models lists {} twice", quote(twice->gene));
    cohort.describe(masters, runner);
    std::erase_if(masters, [&](const GeneModel& model) {
        if (model.popularity > 0) return false;
        if (!named.empty())
            refuse("the master gene {} is in none of the tested sets, so no method could find it", quote(model.gene));
        warn(log, "left out the model of {}, which is in none of the tested sets", quote(model.gene));
        log.skipped.push_back({"gene", model.gene, "a master gene in none of the tested sets"});
        return true;
    });
    if (masters.empty()) refuse("no gene qualifies as a master gene; lower --min-prior, or use more sets");
    warn_of_connectivity(masters, cohort.values.rows.size(), log);
    return masters;
}

/// The numbered runs of a study: by truth, then sample size, then model, then repeat.
class Plan {
public:
    Plan(const Cohort& cohort, std::span<const GeneModel> masters, const SimulateOptions& options, Log& log)
        : cohort_(cohort),
          options_(options),
          methods_(choose_methods(options.methods, options.tests, nullptr, log)),
          ties_(sorted_distinct(options.ties)) {
        for (const Truth truth : sorted_distinct(options.truths)) {
            const std::vector<Scenario> scenarios = scenarios_of(truth, masters, cohort, options, log);
            for (const std::size_t size : sorted_distinct(options.sample_sizes)) {
                for (const Scenario& scenario : scenarios) {
                    groups_.push_back({scenario, size, items_});
                    items_ +=
                        scenario.masters.empty() ? options.model_free_runs.value_or(options.repeats) : options.repeats;
                }
            }
        }
    }

    std::size_t items() const { return items_; }

    std::vector<std::string> labels() const {
        std::vector<std::string> labels;
        for (const MethodRun& method : methods_) {
            for (const TieRule rule : ties_)
                labels.push_back(method.label + (rule == ties_[0] ? "" : ":ties=file-order"));
        }
        return labels;
    }

    Run run(std::size_t item, const Runner& runner) const {
        const Group& group = *(std::ranges::upper_bound(groups_, item, {}, &Group::first_item) - 1);
        Run run{std::string(truth_names[static_cast<std::size_t>(group.scenario.truth)]), group.scenario.name,
                group.sample_size, item - group.first_item + 1};
        // Named by what the run is, so that it is the same in any study that includes it.
        Random random(options_.seed, Purpose::simulation,
                      hash64(fmt::format("{}\t{}\t{}\t{}", run.truth, run.model, run.sample_size, run.repeat)));
        const SimulatedStudy study = draw_study(cohort_, group.scenario, group.sample_size, options_, random);
        const Design design({.response = study.labels});
        const Problem problem(study.values, cohort_.sets.members, design, runner);
        run.cases = design.cases();
        run.redraws = study.redraws;
        Log unread;
        for (const Scores& scores :
             score_sets(problem, study.linear, methods_, random.bits64(), false, runner, unread)) {
            for (const TieRule rule : ties_) run.outcomes.push_back(outcome(scores, rule, study.true_sets));
        }
        return run;
    }

private:
    struct Group {
        Scenario scenario;
        std::size_t sample_size;
        std::size_t first_item;
    };

    Run::Outcome outcome(const Scores& scores, TieRule rule, const Indices& true_sets) const {
        const auto p_then_position = [&](std::size_t set) {
            return std::pair(scores.p_value[set], cohort_.sets.sets[set].file_position);
        };
        Indices order =
            rule == TieRule::evidence ? best_first(scores) : order_by(scores.p_value.size(), p_then_position);
        const auto found = std::ranges::find_first_of(order, true_sets);
        const auto best_rank = static_cast<std::size_t>(found == order.end() ? 0 : found - order.begin() + 1);
        order.resize(std::min<std::size_t>(order.size(), 10));
        return {best_rank,
                static_cast<std::size_t>(std::ranges::count_if(scores.p_value, [](double p) { return p <= 0.05; })),
                order};
    }

    const Cohort& cohort_;
    const SimulateOptions& options_;
    std::vector<MethodRun> methods_;
    std::vector<TieRule> ties_;
    std::vector<Group> groups_;
    std::size_t items_ = 0;
};

}  // namespace

void SimulateOptions::make_quick() {
    truths = {Truth::master, Truth::weak, Truth::null};
    sample_sizes = {40};
    repeats = 3;
    model_free_runs = 300;
    // The advice is for `rank`, which offers the omnibus test and permutes GAGE.
    methods = {"all", "omnibus"};
    tests.gage_null = GageNull::permutation;
    tests.method_permutations.emplace_back("gage", 1000);
}

StudyResult simulate(Expression expression, const GeneSets& sets, const SimulateOptions& options,
                     const Checkpoint& checkpoint, const Context& context) {
    validate(options);
    if (options.truths.empty() || options.sample_sizes.empty() || options.ties.empty())
        refuse("--truth, --sample-sizes and --ties each need a value");
    const Runner runner(context);
    Journal::Study study{.command = "simulate", .identity = changed_options(options)};
    Log unread;
    choose_methods(options.methods, options.tests, nullptr,
                   unread);  // A misspelt name is refused before the long fits.
    const Cohort cohort(std::move(expression), sets, options.models, runner, study.log);
    const std::size_t samples = cohort.values.columns.size();
    if (const std::size_t largest = std::ranges::max(options.sample_sizes); largest > samples) {
        refuse("--sample-sizes has {}, but the cohort has only {} samples to draw from", largest, samples);
    } else if (2 * largest > samples) {
        warn(study.log,
             "studies of {} samples share most of the cohort's {}, so their repeats agree more than real ones would",
             largest, samples);
    }
    const bool needs_masters =
        std::ranges::any_of(options.truths, [](Truth truth) { return truth != Truth::weak && truth != Truth::null; });
    const std::vector<GeneModel> masters =
        needs_masters ? master_models(cohort, options, runner, study.log) : std::vector<GeneModel>();
    const Plan plan(cohort, masters, options, study.log);

    study.items = plan.items();
    study.context = {{"methods", plan.labels()},
                     {"seed", std::to_string(options.seed)},
                     {"models", to_json(model_table(masters))},
                     {"histograms", to_json(cohort.histograms(masters))}};
    for (const auto& set : cohort.sets.sets) study.context["sets"].push_back({set.name, set.file_position});
    study.identity["expression"] = checksum_of(cohort.values);
    study.identity["sets"] = checksum_of(cohort.sets.sets, cohort.sets.members) + checksum_of(study.context["sets"]);
    study.identity["preset"] = options.tests.method_permutations;
    if (!options.given_models.empty())
        study.identity["models"] = checksum_of(to_json(model_table(options.given_models)));

    const Journal journal = Journal::open(checkpoint, study);
    journal.complete(
        "simulating", [&](std::size_t item) { return Json(plan.run(item, runner.serial())); }, runner);
    return sum_up_simulation(journal);
}

}  // namespace setsift
