#include "setsift/score.hpp"

#include <cmath>

#include "data/matrix_ops.hpp"
#include "data/study.hpp"

#include "scores/rank_scores.hpp"
#include "scores/score_options.hpp"
#include "stats/principal.hpp"

namespace setsift {
namespace {

bool standardises_genes(ScoreMethod method) {
    return method == ScoreMethod::zscore || method == ScoreMethod::plage || method == ScoreMethod::gsva;
}

void drop_constant_genes(Matrix& values, Log& log) {
    const Indices varying = indices_where(values.rows.size(), [&](std::size_t gene) {
        const bool varies = standard_deviation(values.row(gene)) >= 1e-10;
        if (!varies) log.skipped.push_back({"gene", values.rows[gene], "constant, so it cannot be standardised"});
        return varies;
    });
    if (varying.size() < values.rows.size())
        note(log, "left out {}", count_of(values.rows.size() - varying.size(), "constant gene"));
    keep_rows(values, varying);
}

void centre_genes(Matrix& values, bool standardise) {
    for (std::size_t gene = 0; gene < values.rows.size(); ++gene) {
        const double centre = mean(values.row(gene));
        const double scale = standardise ? 1 / standard_deviation(values.row(gene)) : 1;
        for (double& value : values.row(gene)) value = (value - centre) * scale;
    }
}

/// zscore (Lee et al. 2008) and plage (Tomfohr et al. 2005) are the mean and the projection of standardised genes,
/// rescaled.
void score_linearly(ScoreMethod method, Matrix& values, const SetIndex& sets, const Runner& runner, Matrix& scores) {
    if (method != ScoreMethod::mean) centre_genes(values, standardises_genes(method));
    runner.for_ranges("scoring", sets.size(), 8, [&](std::size_t first, std::size_t last) {
        for (std::size_t set = first; set < last; ++set) {
            const bool projects = method == ScoreMethod::svd || method == ScoreMethod::plage;
            const std::span row = scores.row(set);
            const kernels::ChosenRows genes{values.values, values.columns.size(), sets[set]};
            kernels::combine_rows(
                genes, projects ? leading_direction(genes) : Numbers(genes.size(), 1 / real(genes.size())), 0, row);
            const double scale = method == ScoreMethod::zscore  ? std::sqrt(real(sets[set].size()))
                                 : method == ScoreMethod::plage ? 1 / std::sqrt(dot(row, row))
                                                                : 1;
            for (double& score : row) score *= scale;
        }
    });
}

}  // namespace

ScoreResult score(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const ScoreOptions& options,
                  const Context& context) {
    validate(options);
    require_sets(sets);
    const Runner runner(context);
    ScoreResult result;
    Measurements measurements = assemble(std::move(expression), sheet, sets, options.data, nullptr, result.log);
    const Catalogue catalogue =
        std::exchange(measurements.catalogue, {});  // Sets are matched once constant genes are gone.
    Matrix values = prepare_all(measurements, {}, false, runner, result.log).values;
    if (values.columns.size() < 2 && options.method != ScoreMethod::mean && options.method != ScoreMethod::ssgsea) {
        refuse("--method {} compares samples, and there is only one; use mean or ssgsea",
               score_method_names[static_cast<std::size_t>(options.method)]);
    }
    if (standardises_genes(options.method)) drop_constant_genes(values, result.log);
    const MatchedSets matched = match_sets(catalogue, values.rows, options.limits, result.log);

    result.scores = {{}, values.columns, blank_values(matched.size() * values.columns.size())};
    for (const auto& set : matched.sets) {
        result.scores.rows.push_back(set.name);
        result.collections.push_back(set.collection);
    }
    if (options.method == ScoreMethod::ssgsea) {
        score_ssgsea(values, matched.members, runner, result.scores);
    } else if (options.method == ScoreMethod::gsva) {
        score_gsva(std::move(values), matched.members, runner, result.scores);
    } else {
        score_linearly(options.method, values, matched.members, runner, result.scores);
    }
    result.samples = std::move(measurements.sheet);
    return result;
}

}  // namespace setsift
