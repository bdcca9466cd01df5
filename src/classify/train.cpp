#include <cmath>

#include "classify/classify_options.hpp"
#include "classify/model.hpp"

namespace setsift {
namespace {

constexpr std::size_t scale_genes = 200;

/// The features' genes and an even sample of the rest. Counts need every gene, for the library size.
Indices genes_to_store(const Recipe& recipe, std::span<const LinearFeature> features) {
    const std::size_t count = recipe.genes.genes.size();
    const std::size_t step = recipe.scale == Scale::counts ? 1 : count / scale_genes + 1;
    Indices genes = indices_where(count, [&](std::size_t gene) { return gene % step == 0; });
    for (const LinearFeature& feature : features) genes.insert(genes.end(), feature.genes.begin(), feature.genes.end());
    return sorted_distinct(std::move(genes));
}

ScaleSignature signature_of(const Study& study, const Matrix& measured, const Indices& genes) {
    ScaleSignature signature{.least_maximum = HUGE_VAL, .whole_numbers = true};
    for (std::size_t sample = 0; sample < measured.columns.size(); ++sample) {
        double maximum = -HUGE_VAL;
        for (const std::uint32_t gene : genes) {
            for (const std::uint32_t row : study.recipe.genes.rows[gene]) {
                const double value = measured.row(row)[sample];
                maximum = std::max(maximum, value);
                signature.whole_numbers &= std::isnan(value) || value == std::floor(value);
            }
        }
        signature.least_maximum = std::min(signature.least_maximum, std::max(maximum, 0.0));
        signature.largest_deviation =
            std::max(signature.largest_deviation, typical_deviation(study.values, sample, study.recipe, genes));
    }
    return signature;
}

/// Cuts the recipe down to `genes`, and renumbers what points into it.
void store_recipe(const Recipe& recipe, const Matrix& measured, const Indices& genes, Model& model) {
    const auto row_names = [&](std::size_t gene) { return pick(measured.rows, recipe.genes.rows[gene]); };
    for (const std::uint32_t gene : genes) std::ranges::copy(row_names(gene), std::back_inserter(model.rows));
    model.rows = sorted_distinct(std::move(model.rows));
    model.recipe = {{pick(recipe.genes.genes, genes), {}},
                    recipe.collapse,
                    recipe.scale,
                    recipe.floor,
                    recipe.tmm,
                    pick(recipe.fill, genes)};
    for (const std::uint32_t gene : genes) {
        Indices rows;
        for (const std::string& name : row_names(gene)) rows.push_back(sorted_position(model.rows, name));
        model.recipe.genes.rows.add(sorted_distinct(rows));
    }
    for (LinearFeature& feature : model.features) {
        for (std::uint32_t& gene : feature.genes) gene = sorted_position(genes, gene);
    }
}

}  // namespace

Model learn_model(const LabelledData& data, const Training& training, std::span<const MethodRun> method,
                  const PipelineOptions& options, const Runner& runner) {
    const Study& study = training.study();
    Model model{.classes = data.classes(), .trained_on = data.measurements.comparison->description};
    model.features = data.has_sets() ? training.set_features(choose_sets(data, first_indices(data.groups.size()),
                                                                         training, method, options, runner),
                                                             options.aggregate)
                                     : training.gene_features(first_indices(study.values.rows.size()));
    const Matrix set_features = data.has_sets() ? evaluate(model.features, study.values) : Matrix();
    const Matrix& features = data.has_sets() ? set_features : study.values;
    model.classifier = fit_classifier(options.learner, features, training.labels());
    model.description = describe_model(model, study.values.rows, features, training.labels());
    return model;
}

TrainResult train(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const PipelineOptions& options,
                  const Context& context) {
    validate(options);
    const std::vector<MethodRun> method = pipeline_method(options, !sets.empty());
    const Runner runner(context);
    TrainResult result;
    const LabelledData data(std::move(expression), sheet, sets, options.data, options.design, options.group,
                            result.log);
    const Training training(data, first_indices(data.groups.size()), method, options.limits, options.seed, runner,
                            result.log);
    Model model = learn_model(data, training, method, options, runner);
    const Indices genes = genes_to_store(training.study().recipe, model.features);
    model.signature = signature_of(training.study(), data.measurements.measured, genes);
    store_recipe(training.study().recipe, data.measurements.measured, genes, model);
    result.model = model_to_json(model);
    result.description = model.description;
    result.features = Table{"feature", "gene", "weight"};
    for (const LinearFeature& feature : model.features) {
        for (std::size_t i = 0; i < feature.genes.size(); ++i)
            result.features.add_row({feature.name, model.recipe.genes.genes[feature.genes[i]], feature.weights[i]});
    }
    return result;
}

}  // namespace setsift
