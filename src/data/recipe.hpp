#pragma once
#include "data/counts.hpp"
#include "data/identifiers.hpp"

namespace setsift {

/// The steps from measured rows to one logged value for each gene, with all that they learned from the samples.
/// Applying it to a sample does not involve any other sample.
struct Recipe {
    GeneRows genes;  ///< Those that were kept.
    Collapse collapse = Collapse::max;
    Scale scale = Scale::as_is;
    double floor = 0;  ///< Linear values are raised to this before the log.
    TmmReference tmm;
    Numbers fill;  ///< Each gene's mean, for its missing values.
};

struct Learned {
    Recipe recipe;
    Matrix values;
};

struct RecipeSettings {
    Scale scale = Scale::as_is;  ///< Already decided.
    Collapse collapse = Collapse::automatic;
    double max_missing = 0;
    std::size_t smallest_class = 0;  ///< For the filter of counts.
};

/// `measured` has the columns to learn from. It is taken by value so that its memory can become the result's.
Learned learn_recipe(Matrix measured, GeneRows genes, const RecipeSettings& settings, const Runner& runner, Log& log);

Matrix apply_recipe(const Recipe& recipe, const Matrix& measured, const Runner& runner);

/// Collapsed and filled, but not logged.
Matrix apply_without_log(const Recipe& recipe, const Matrix& measured);

/// As the option spells it.
inline constexpr std::string_view collapse_names[] = {"auto", "max",     "median",      "mean",
                                                      "sum",  "abs-max", "highest-mean"};

}  // namespace setsift
