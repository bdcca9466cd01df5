#pragma once
#include "methods/method.hpp"

namespace setsift {

/// A method with its settings.
struct MethodRun {
    std::string label;
    const MethodInfo* info = nullptr;
    MethodOptions options;
};

/// Expands "all", and reads settings of the form "gage:gage-direction=up", which apply to that entry alone.
/// With a `design`, a method that cannot honour it is refused or, if "all" brought it in, skipped with a note.
std::vector<MethodRun> choose_methods(std::span<const std::string> names, const MethodOptions& options,
                                      const Design* design, Log& log);

bool any_prefers_linear(std::span<const MethodRun> methods);

/// Scores the sets by every method, in one pass over the labellings. `linear`, if given, goes to the methods that
/// prefer it. Every command that ranks sets comes through here.
std::vector<Scores> score_sets(const Problem& problem, const std::optional<Matrix>& linear,
                               std::span<const MethodRun> methods, std::uint64_t seed, bool detailed,
                               const Runner& runner, Log& log);

/// Only each method's order of the sets.
std::vector<Indices> rank_sets(const Matrix& values, const std::optional<Matrix>& linear, const SetIndex& sets,
                               const Design& design, std::span<const MethodRun> methods, std::uint64_t seed,
                               const Runner& runner);

/// Best first: by p, then by evidence, then by name.
Indices best_first(const Scores& scores);

}  // namespace setsift
