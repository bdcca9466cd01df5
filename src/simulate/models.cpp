#include <cmath>

#include "simulate/cohort.hpp"

namespace setsift {

ModelsResult fit_models(Expression expression, const GeneSets& sets, const ModelsOptions& options,
                        const Context& context) {
    validate(options);
    const Runner runner(context);
    ModelsResult result;
    const Cohort cohort(std::move(expression), sets, options, runner, result.log);
    result.genes = cohort.fit(first_indices(cohort.values.rows.size()), runner);
    cohort.describe(result.genes, runner);
    result.masters = choose_masters(result.genes, options.masters, result.log);
    result.histograms = cohort.histograms(result.masters);
    warn_of_connectivity(result.masters, result.genes.size(), result.log);
    return result;
}

Table model_table(std::span<const GeneModel> models) {
    Table table{"gene",        "weight0", "mean0",      "sd0",         "mean1",         "sd1",         "loglik",
                "bayes_error", "prior",   "popularity", "fold_change", "shape_balance", "connectivity"};
    for (const GeneModel& model : models) {
        const Mixture& m = model.mixture;
        table.add_row({model.gene, m.weight0, m.mean0, m.sd0, m.mean1, m.sd1, model.loglik, m.bayes_error(), m.prior(),
                       model.popularity, m.mean1 - m.mean0, std::max(m.sd0 / m.sd1, m.sd1 / m.sd0),
                       model.connectivity});
    }
    return table;
}

std::vector<GeneModel> models_from_table(const SampleSheet& table) {
    const auto column = [&](std::string_view name) -> const std::vector<std::string>* {
        const auto found = std::ranges::find(table.columns, name, &SampleSheet::Column::name);
        if (found == table.columns.end() && name != "loglik")
            refuse("{}: has no column {}; give the models.tsv that setsift models writes", table.source, name);
        return found == table.columns.end() ? nullptr : &found->values;
    };
    std::vector<GeneModel> models;
    for (const std::string& gene : *column("gene")) {
        const auto number = [&](std::string_view name) {
            return column(name) != nullptr ? to_number((*column(name))[models.size()]).value_or(NAN) : NAN;
        };
        const Mixture m{number("weight0"), number("mean0"), number("sd0"), number("mean1"), number("sd1")};
        if (!(m.prior() > 0 && m.sd0 > 0 && m.sd1 > 0 && std::isfinite(m.mean0 + m.mean1 + m.sd0 + m.sd1))) {
            refuse(
                "{}: the mixture of {} needs a weight between 0 and 1, two means and two positive standard deviations",
                table.source, quote(gene));
        }
        models.push_back({gene, m, number("loglik")});
    }
    if (models.empty()) refuse("{}: holds no models", table.source);
    return models;
}

}  // namespace setsift
