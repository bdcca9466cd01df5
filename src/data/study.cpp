#include "data/study.hpp"

#include "data/matrix_ops.hpp"
#include "data/samples.hpp"
#include "data/scale.hpp"

namespace setsift {

Measurements assemble(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const DataOptions& options,
                      const DesignOptions* design, Log& log) {
    Measurements result;
    result.sheet = join_samples(expression, sheet, log);
    Matrix& matrix = expression.matrix;
    if (design != nullptr) {
        result.comparison = read_comparison(result.sheet, matrix.columns, *design, log);
        keep_columns(matrix, result.comparison->samples);
        for (auto& column : result.sheet.columns) column.values = pick(column.values, result.comparison->samples);
    }
    result.settings = {.scale = decide_scale(expression, options.scale, log),
                       .collapse = options.collapse,
                       .max_missing = options.max_missing,
                       .smallest_class = result.comparison ? result.comparison->smallest_class : matrix.columns.size()};
    result.scale_was_inferred = options.scale == Scale::automatic;
    result.catalogue = make_catalogue(sets, matrix.rows, log);
    result.genes = name_genes(matrix.rows, expression.other_names, result.catalogue, options, log);
    result.measured = std::move(matrix);
    return result;
}

Study prepare(const Measurements& measurements, Matrix measured, std::size_t smallest_class, const SetLimits& limits,
              bool keep_linear, const Runner& runner, Log& log) {
    RecipeSettings settings = measurements.settings;
    settings.smallest_class = smallest_class;
    keep_linear &= measurements.scale_was_inferred && settings.scale == Scale::linear;
    const Matrix given = keep_linear ? measured : Matrix();
    Learned learned = learn_recipe(std::move(measured), measurements.genes, settings, runner, log);
    Study study{.recipe = std::move(learned.recipe), .values = std::move(learned.values)};
    if (keep_linear) study.linear = apply_without_log(study.recipe, given);
    if (!measurements.catalogue.sets.empty())
        study.sets = match_sets(measurements.catalogue, study.values.rows, limits, log);
    return study;
}

Study prepare_all(Measurements& measurements, const SetLimits& limits, bool keep_linear, const Runner& runner,
                  Log& log) {
    return prepare(measurements, std::move(measurements.measured), measurements.settings.smallest_class, limits,
                   keep_linear, runner, log);
}

}  // namespace setsift
