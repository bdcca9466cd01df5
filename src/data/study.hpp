#pragma once
#include "data/comparison.hpp"
#include "data/recipe.hpp"

namespace setsift {

/// Inputs that are joined, checked and sorted by name, but from which nothing has been learned.
struct Measurements {
    Matrix measured;    ///< The file's rows, for the samples that take part.
    SampleSheet sheet;  ///< For those samples.
    std::optional<Comparison> comparison;
    GeneRows genes;
    Catalogue catalogue;
    RecipeSettings settings;
    bool scale_was_inferred = false;
};

/// `design` is null for a command that compares nothing. `sets` may be empty.
Measurements assemble(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const DataOptions& options,
                      const DesignOptions* design, Log& log);

/// What the methods see.
struct Study {
    Recipe recipe;
    Matrix values;
    /// The values before the log, when `--scale auto` found them linear and they were asked for.
    std::optional<Matrix> linear;
    MatchedSets sets;
};

/// Learns the recipe from `measured`, which is all or some columns of the measurements, and applies it to them.
/// Sets are matched if there are any.
Study prepare(const Measurements& measurements, Matrix measured, std::size_t smallest_class, const SetLimits& limits,
              bool keep_linear, const Runner& runner, Log& log);

/// The same for all samples, which uses up `measurements.measured`.
Study prepare_all(Measurements& measurements, const SetLimits& limits, bool keep_linear, const Runner& runner,
                  Log& log);

}  // namespace setsift
