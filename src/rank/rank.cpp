#include "setsift/rank.hpp"

#include <cmath>

#include "data/scale.hpp"
#include "data/study.hpp"
#include "rank/rank_options.hpp"
#include "rank/ranking.hpp"
#include "rank/results.hpp"
#include "rank/stability.hpp"

namespace setsift {
namespace {

void warn_if_too_small(const Design& design, Log& log) {
    const double labellings = count_labellings(design);
    // Exchanging the classes everywhere gives the same two-sided statistic, if that is among the labellings.
    bool mirrored = design.two_classes() && design.nuisance().empty();
    for (std::size_t stratum = 0; stratum < design.strata().size(); ++stratum) {
        mirrored &= mean_over(design.strata()[stratum], design.variables().response) == 0.5;
    }
    const double least = (mirrored ? 2 : 1) / labellings;
    if (least < 0.05) return;
    warn(log,
         "this design has only {} labellings, so no permutation p-value can fall below {:.3g}, however strong the "
         "effect. The order of the "
         "sets still follows the evidence; for p-values, use a test that does not permute: camera, fry, or global with "
         "--global-null asymptotic",
         labellings, least);
}

void warn_of_floor(const std::string& method, const Scores& scores, Log& log) {
    if (scores.unreached.empty()) return;
    const std::string text = fmt::format(
        "{}: none of the {} permutations reached {}, so the count limits their p-values and FDR. They are ordered by "
        "their distance from the null; raise --permutations to resolve them",
        method, scores.draws, count_of(scores.unreached.size(), "set"));
    (scores.unreached.size() > 10 ? log.warnings : log.notes).push_back(text);
}

Table gene_table(const Problem& problem) {
    const GeneFits& fits = problem.fits();
    const Design& design = problem.design();
    const bool directed = design.variables().outcome != Outcome::many_classes;
    const Numbers missing(problem.genes(), std::nan(""));
    Table table;
    table.add_column("gene", problem.values().rows);
    table.add_column("difference", directed ? fits.difference : missing);
    table.add_column("t", directed ? fits.t : missing);
    table.add_column("mean", fits.mean);
    if (directed) return table;
    Numbers f(problem.genes());
    for (std::size_t gene = 0; gene < f.size(); ++gene) {
        if (fits.total[gene] > 0)
            f[gene] = fits.explained[gene] / real(design.tested().size()) /
                      (fits.unexplained[gene] / real(design.residual_df()));
    }
    table.add_column("f", std::move(f));
    return table;
}

}  // namespace

Table RankResult::table() const {
    return results_table(methods);
}

RankResult rank(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const RankOptions& options,
                const Context& context) {
    validate(options);
    require_sets(sets);
    const Runner runner(context);
    RankResult result;
    Log& log = result.log;
    Measurements measurements = assemble(std::move(expression), sheet, sets, options.data, &options.design, log);
    const Comparison& comparison = *measurements.comparison;
    const Design design(comparison.variables);
    const std::vector<MethodRun> methods = choose_methods(options.methods, options.tests, &design, log);

    Study study = prepare_all(measurements, options.limits, any_prefers_linear(methods), runner, log);
    if (study.linear)
        note(log, "{} as given, as GSEA desktop does; --scale linear would log them for it too", unlogged_gsea_note);
    if (comparison.units.size() > 0) {
        study.values = average_units(study.values, comparison.units);
        if (study.linear) study.linear = average_units(*study.linear, comparison.units);
    }

    const Problem problem(study.values, study.sets.members, design, runner);
    std::vector<Scores> scores = score_sets(problem, study.linear, methods, options.seed, true, runner, log);

    if (options.stability > 0) add_stability(study, design, methods, options.stability, options.seed, runner, scores);

    if (std::ranges::any_of(scores, [](const Scores& own) { return own.draws > 0; })) warn_if_too_small(design, log);
    for (std::size_t i = 0; i < methods.size(); ++i) warn_of_floor(methods[i].label, scores[i], log);
    const bool directed = design.variables().outcome != Outcome::many_classes;
    const GeneFacts genes{study.values.rows, directed ? NumberSpan(problem.fits().difference) : NumberSpan()};
    result.methods.resize(methods.size());
    runner.for_each("ranking", methods.size(), [&](std::size_t i, std::size_t) {
        result.methods[i] = describe_scores(methods[i].label, scores[i], study.sets, genes);
    });
    result.comparison = comparison.description;
    result.genes = gene_table(problem);
    for (std::size_t i = 0; i < methods.size(); ++i) {
        if (methods[i].info->name == "gsea")
            result.genes.add_column(methods[i].label + "_score", scores[i].gene_evidence);
    }
    record_sets(study.sets, result);
    result.values = std::move(study.values);
    result.outcome = design.variables().response;
    result.classes = comparison.classes;
    return result;
}

}  // namespace setsift
