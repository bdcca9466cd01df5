#include <cmath>

#include "classify/classify_options.hpp"
#include "classify/model.hpp"
#include "data/matrix_ops.hpp"
#include "data/samples.hpp"

namespace setsift {
namespace {

/// A sample may stray this many times as far from the training means as any training sample did.
constexpr double deviation_allowance = 3;

std::size_t count_known(const Model& model, std::span<const std::string> names) {
    const auto known = [&](const std::string& name) {
        return std::ranges::binary_search(model.rows, name) ||
               std::ranges::binary_search(model.recipe.genes.genes, name);
    };
    return static_cast<std::size_t>(std::ranges::count_if(names, known));
}

/// Each of the model's genes takes the rows that it was trained on or, if the file has none of those, the rows of its
/// name.
SetIndex find_rows(const Model& model, const Expression& expression, const PredictOptions& options, Log& log) {
    const std::vector<std::string>& identifiers = expression.matrix.rows;
    std::vector<Indices> rows_of_name(model.rows.size() + 1);
    for (std::uint32_t row = 0; row < identifiers.size(); ++row)
        rows_of_name[sorted_position(model.rows, identifiers[row])].push_back(row);
    Catalogue wanted{.genes = model.recipe.genes.genes};
    std::optional<GeneRows> named;
    SetIndex found;
    for (std::size_t gene = 0; gene < wanted.genes.size(); ++gene) {
        Indices rows;
        for (const std::uint32_t name : model.recipe.genes.rows[gene])
            rows.insert(rows.end(), rows_of_name[name].begin(), rows_of_name[name].end());
        if (rows.empty() && !named) {
            Log naming;
            named = name_genes(identifiers, expression.other_names, wanted,
                               {.gene_map = options.gene_map, .ignore_case = options.ignore_case}, naming);
            append(log, {naming.notes, naming.warnings, {}});
        }
        const std::uint32_t position = rows.empty() ? sorted_position(named->genes, wanted.genes[gene]) : 0;
        found.add(rows.empty() && position < named->genes.size() ? named->rows[position] : Members(rows));
    }
    return found;
}

/// The genes that have a value in one sample, and what their values look like.
struct Presence {
    Presence(const Recipe& recipe, const Matrix& measured, std::size_t sample) {
        for (std::uint32_t gene = 0; gene < recipe.genes.genes.size(); ++gene) {
            for (const std::uint32_t row : recipe.genes.rows[gene]) {
                const double value = measured.row(row)[sample];
                if (std::isnan(value)) continue;
                if (genes.empty() || genes.back() != gene) genes.push_back(gene);
                least = std::min(least, value);
                most = std::max(most, value);
                whole &= value == std::floor(value);
            }
        }
    }

    Indices genes;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    bool whole = true;
};

[[noreturn]] void refuse_scale(const Model& model, const std::string& sample, const std::string& reason) {
    constexpr std::array<std::string_view, 4> wanted{
        "", "values that are logged and normalised as the training data were", "linear values", "raw read counts"};
    refuse("sample {} is on another scale than the training data: {}. The model takes {}", quote(sample), reason,
           wanted.at(static_cast<std::size_t>(model.recipe.scale)));
}

void check_measured_scale(const Model& model, const std::string& sample, const Presence& presence) {
    const Scale scale = model.recipe.scale;
    if (scale == Scale::counts && (presence.least < 0 || (model.signature.whole_numbers && !presence.whole)))
        refuse_scale(model, sample, "it has negative or fractional values");
    if (scale != Scale::as_is && presence.most < 40 && model.signature.least_maximum > 200) {
        refuse_scale(model, sample,
                     fmt::format("its values reach only {:.3g}, as logs do, and every training sample's reached {:.3g}",
                                 presence.most, model.signature.least_maximum));
    }
}

/// Refuses a sample that lacks too many of the features' genes, and lists those that any sample lacks.
void check_genes(const Model& model, const Matrix& measured, std::span<const Presence> samples, double max_missing,
                 Log& log) {
    Indices used;
    for (const LinearFeature& feature : model.features)
        used.insert(used.end(), feature.genes.begin(), feature.genes.end());
    used = sorted_distinct(std::move(used));
    std::map<std::string, std::size_t> lacking;
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        Indices absent;
        std::ranges::set_difference(used, samples[sample].genes, std::back_inserter(absent));
        const std::vector<std::string> names = pick(model.recipe.genes.genes, absent);
        if (absent.size() == used.size() || real(absent.size()) > max_missing * real(used.size())) {
            refuse(
                "sample {} lacks {} of the model's {} genes, past the limit of {:g}% (--max-missing): {}. The file's "
                "rows are {}; if they name genes another way, give --gene-map",
                quote(measured.columns[sample]), absent.size(), used.size(), 100 * max_missing, examples(names),
                examples(measured.rows, 3));
        }
        for (const std::string& name : names) ++lacking[name];
    }
    std::vector<std::string> names;
    for (const auto& [name, count] : lacking) {
        names.push_back(name);
        log.skipped.push_back(
            {"gene", name, fmt::format("missing in {}, where its training mean stands in", count_of(count, "sample"))});
    }
    if (!names.empty())
        warn(log, "{} of the model's {} genes are missing in some sample, and their training means stand in: {}",
             names.size(), used.size(), examples(names));
}

}  // namespace

double typical_deviation(const Matrix& values, std::size_t sample, const Recipe& recipe, const Indices& present) {
    Numbers deviations;
    for (const std::uint32_t gene : present)
        deviations.push_back(std::abs(values.row(gene)[sample] - recipe.fill[gene]));
    return median_in_place(deviations);
}

PredictResult predict(std::string_view model_text, Expression expression, const PredictOptions& options,
                      const Context& context) {
    validate(options);
    Model model = model_from_json(model_text);
    PredictResult result;
    Matrix& measured = expression.matrix;
    if (count_known(model, measured.columns) > count_known(model, measured.rows) + 1) {
        note(result.log, "{}: the samples are its rows, so it was transposed", expression.source);
        measured = transposed(measured);
        expression.other_names.clear();
    }
    join_samples(expression, {}, result.log);
    model.recipe.genes.rows = find_rows(model, expression, options, result.log);

    std::vector<Presence> samples;
    for (std::size_t sample = 0; sample < measured.columns.size(); ++sample)
        samples.emplace_back(model.recipe, measured, sample);
    check_genes(model, measured, samples, options.max_missing, result.log);
    for (std::size_t sample = 0; sample < samples.size(); ++sample)
        check_measured_scale(model, measured.columns[sample], samples[sample]);
    const Matrix values = apply_recipe(model.recipe, measured, Runner(context));
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        const double deviation = typical_deviation(values, sample, model.recipe, samples[sample].genes);
        if (samples[sample].genes.size() < 10 || model.signature.largest_deviation == 0 ||
            deviation <= deviation_allowance * model.signature.largest_deviation)
            continue;
        refuse_scale(
            model, values.columns[sample],
            fmt::format(
                "its genes typically lie {:.3g} from their training means, and no training sample's lay beyond {:.3g}",
                deviation, model.signature.largest_deviation));
    }

    result.features = evaluate(model.features, values);
    const Numbers scores = score_samples(model.classifier, result.features);
    result.predictions = Table{"sample", "predicted", "score"};
    for (std::size_t sample = 0; sample < scores.size(); ++sample) {
        result.predictions.add_row(
            {values.columns[sample], model.classes[predicted_class(scores[sample], model.classes)], scores[sample]});
    }
    return result;
}

}  // namespace setsift
