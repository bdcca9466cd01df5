#include "rank/ranking.hpp"

#include "methods/table.hpp"
#include "rank/small_p.hpp"

namespace setsift {
namespace {

MethodRun parse_method(const std::string& label, const MethodOptions& options) {
    const std::vector<std::string> parts = split(label, ":");
    MethodRun run{label, &method_named(parts.empty() ? "" : parts[0]), options};
    OptionSet set;
    bind_options(set, run.options);
    for (const std::string& setting : std::span(parts).subspan(1)) {
        const std::vector<std::string> sides = split(setting, "=");
        if (sides.size() != 2)
            refuse("--method is {}, but a method's settings look like gage:gage-direction=up", quote(label));
        set.assign({{sides[0], {sides[1]}}});
    }
    return run;
}

std::string_view objection_to(const MethodRun& run, const Design& design) {
    if (design.variables().outcome == Outcome::many_classes && !run.info->handles_many_classes) {
        return "it compares two classes; choose them with --case and --reference, or give --case alone for one against "
               "the rest";
    }
    return run.info->objection == nullptr ? "" : run.info->objection(design, run.options);
}

std::optional<std::size_t> fixed_count(const MethodRun& run) {
    const auto own =
        std::ranges::find(run.options.method_permutations, run.info->name, &std::pair<std::string, std::size_t>::first);
    return run.options.permutations || own == run.options.method_permutations.end() ? run.options.permutations
                                                                                    : own->second;
}

}  // namespace

std::vector<MethodRun> choose_methods(std::span<const std::string> names, const MethodOptions& options,
                                      const Design* design, Log& log) {
    std::vector<MethodRun> runs;
    const auto add = [&](MethodRun run, bool by_name) {
        const std::string_view objection = design == nullptr ? "" : objection_to(run, *design);
        if (!objection.empty() && by_name) refuse("{} cannot honour this design: {}", run.label, objection);
        if (!objection.empty()) {
            warn(log, "skipped {}, which cannot honour this design: {}", run.label, objection);
            log.skipped.push_back({"method", run.label, std::string(objection)});
        } else if (std::ranges::count(runs, run.label, &MethodRun::label) == 0) {
            runs.push_back(std::move(run));
        }
    };
    for (const std::string& name : names) {
        if (name != "all") add(parse_method(name, options), true);
        for (const MethodInfo* method : method_table()) {
            if (name == "all" && method->in_hua2014) add({std::string(method->name), method, options}, false);
        }
    }
    if (runs.empty()) refuse("--method names no method that can run here");
    return runs;
}

bool any_prefers_linear(std::span<const MethodRun> methods) {
    return std::ranges::any_of(methods, [](const MethodRun& run) { return run.info->prefers_linear; });
}

std::vector<Scores> score_sets(const Problem& problem, const std::optional<Matrix>& linear,
                               std::span<const MethodRun> methods, std::uint64_t seed, bool detailed,
                               const Runner& runner, Log& log) {
    std::vector<Scores> scores(methods.size());
    std::optional<Problem> unlogged;
    if (linear) unlogged.emplace(*linear, problem.sets(), problem.design(), runner);
    for (const Problem* values : std::array<const Problem*, 2>{&problem, unlogged ? &*unlogged : nullptr}) {
        const Indices chosen = indices_where(methods.size(), [&](std::size_t i) {
            return values == (unlogged && methods[i].info->prefers_linear ? &*unlogged : &problem);
        });
        if (chosen.empty()) continue;
        std::vector<Log> logs(chosen.size());
        std::vector<MethodInput> inputs;
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            inputs.push_back({*values, methods[chosen[i]].options,
                              fixed_count(methods[chosen[i]]).value_or(MethodOptions::default_permutations), seed,
                              detailed, runner, logs[i]});
        }
        std::vector<std::unique_ptr<Method>> tests(chosen.size());
        runner.for_each("preparing", chosen.size(),
                        [&](std::size_t i, std::size_t) { tests[i] = methods[chosen[i]].info->make(inputs[i]); });
        std::vector<NullRequest> requests;
        for (std::size_t i = 0; i < tests.size(); ++i)
            requests.emplace_back(tests[i]->request()).keep_extremes = inputs[i].wants_tail();

        const PermutationEngine engine(*values, values->sets(), seed, runner);
        std::vector<Null> nulls = engine.run(requests);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            scores[chosen[i]] = tests[i]->finish(nulls[i], engine);
            if (detailed)
                resolve_small_p(*tests[i], inputs[i], fixed_count(methods[chosen[i]]).has_value(), nulls[i],
                                scores[chosen[i]]);
            nulls[i] = {};
            append(log, logs[i]);
        }
    }
    return scores;
}

std::vector<Indices> rank_sets(const Matrix& values, const std::optional<Matrix>& linear, const SetIndex& sets,
                               const Design& design, std::span<const MethodRun> methods, std::uint64_t seed,
                               const Runner& runner) {
    Log unread;
    std::vector<Indices> orders;
    std::ranges::transform(
        score_sets(Problem(values, sets, design, runner), linear, methods, seed, false, runner, unread),
        std::back_inserter(orders), best_first);
    return orders;
}

Indices best_first(const Scores& scores) {
    const Numbers& p = scores.order_p.empty() ? scores.p_value : scores.order_p;
    return order_by(p.size(), [&](std::size_t set) { return std::pair(p[set], -scores.z[set]); });
}

}  // namespace setsift
