#include "data/recipe.hpp"

#include <cmath>

#include "data/matrix_ops.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

double mean_of_present(NumberSpan values) {
    if (const double plain = mean(values); !std::isnan(plain)) return plain;
    double total = 0;
    for (const double value : values) total += std::isnan(value) ? 0 : value;
    return total / real(values.size() - extent_of(values).missing);
}

/// `values` are sorted, so that the order of the rows cannot matter.
double combine(NumberSpan values, Collapse rule) {
    if (values.empty()) return std::nan("");
    switch (rule) {
        case Collapse::median:
            return sorted_quantile(values, 0.5);
        case Collapse::mean:
            return mean(values);
        case Collapse::sum:
            return sum(values);
        case Collapse::abs_max:
            return -values.front() > values.back() ? values.front() : values.back();
        default:
            return values.back();
    }
}

Matrix collapsed(const Matrix& measured, const GeneRows& genes, Collapse rule) {
    Matrix result{genes.genes, measured.columns, {}};
    reserve_large(result.values, genes.genes.size() * measured.columns.size());
    Numbers present;
    for (std::size_t gene = 0; gene < genes.genes.size(); ++gene) {
        const Members rows = genes.rows[gene];
        if (rows.size() == 1) {
            result.values.insert(result.values.end(), measured.row(rows[0]).begin(), measured.row(rows[0]).end());
            continue;
        }
        for (std::size_t sample = 0; sample < measured.columns.size(); ++sample) {
            present.clear();
            for (const std::uint32_t row : rows) {
                if (!std::isnan(measured.row(row)[sample])) present.push_back(measured.row(row)[sample]);
            }
            std::ranges::sort(present);
            result.values.push_back(combine(present, rule));
        }
    }
    return result;
}

/// When each row is one gene, the rows are only put in order, one cycle of the permutation at a time.
bool reorder_in_place(Matrix& matrix, const GeneRows& genes) {
    const std::size_t count = matrix.rows.size();
    const Indices uses = genes.rows.popularity(count);
    if (genes.genes.size() != count || std::ranges::count(uses, 1U) != std::ssize(uses)) return false;
    std::vector<bool> placed(count);
    for (std::size_t start = 0; start < count; ++start) {
        for (std::size_t row = start; !placed[row]; row = genes.rows[row][0]) {
            placed[row] = true;
            if (genes.rows[row][0] != start) std::ranges::swap_ranges(matrix.row(row), matrix.row(genes.rows[row][0]));
        }
    }
    matrix.rows = genes.genes;
    return true;
}

/// Prefers the fuller row, then the higher mean, then the earlier name, then the higher values.
SetIndex rows_of_highest_mean(const Matrix& measured, const SetIndex& rows) {
    const auto key = [&](std::uint32_t row) {
        const double centre = mean_of_present(measured.row(row));
        return std::tuple(extent_of(measured.row(row)).missing, std::isnan(centre) ? 0 : -centre,
                          std::string_view(measured.rows[row]));
    };
    SetIndex chosen;
    for (std::size_t gene = 0; gene < rows.size(); ++gene) {
        const auto best = std::ranges::min_element(rows[gene], [&](std::uint32_t a, std::uint32_t b) {
            return key(a) != key(b) ? key(a) < key(b)
                                    : std::ranges::lexicographical_compare(measured.row(b), measured.row(a));
        });
        chosen.add({&*best, 1});
    }
    return chosen;
}

/// Keeps the rising positions `kept`, and lists the other genes.
void keep_genes(Learned& learned, const Indices& kept, const std::string& reason, Log& log) {
    Matrix& values = learned.values;
    if (kept.size() == values.rows.size()) return;
    if (kept.empty()) refuse("no gene is left: every one has {}", reason);
    note(log, "left out {} of {} genes that have {}", values.rows.size() - kept.size(), values.rows.size(), reason);
    for (std::uint32_t gene = 0; gene < values.rows.size(); ++gene) {
        if (!std::ranges::binary_search(kept, gene)) log.skipped.push_back({"gene", values.rows[gene], reason});
    }
    keep_rows(values, kept);
    learned.recipe.genes = {values.rows, learned.recipe.genes.rows.subset(kept)};
}

/// 1 if some value is at or below 0, as is usual for intensities and TPM; otherwise the least value, which changes
/// none. Values that are mostly below 1 (proportions) get their least positive value instead.
double floor_for(const Matrix& values, Log& log) {
    double least_positive = HUGE_VAL;
    double most = 0;
    std::size_t not_positive = 0;
    std::size_t below_one = 0;
    for (const double value : values.values) {
        if (value > 0) least_positive = std::min(least_positive, value);
        most = std::max(most, value);
        not_positive += value <= 0 ? 1 : 0;
        below_one += value < 1 ? 1 : 0;
    }
    if (most == 0) refuse("--scale is linear, but no value is above 0");
    if (not_positive == 0) return least_positive;
    const bool usual = most > 30;
    note(log, "raised {} to a floor of {} before taking log2", count_of(usual ? below_one : not_positive, "value"),
         usual ? 1 : least_positive);
    return usual ? 1 : least_positive;
}

void take_logs(Matrix& values, Scale scale, double floor, TmmReference& tmm, const Runner& runner) {
    if (scale == Scale::counts) to_log_cpm(values, tmm, runner);
    if (scale != Scale::linear) return;
    for (double& value : values.values) value = std::log2(std::max(value, floor));  // NaN stays.
}

template <class Fill>
void fill_missing(Matrix& values, Fill fill) {
    for (std::size_t gene = 0; gene < values.rows.size(); ++gene) {
        for (double& value : values.row(gene)) {
            if (std::isnan(value)) value = fill(gene);
        }
    }
}

}  // namespace

Learned learn_recipe(Matrix measured, GeneRows genes, const RecipeSettings& settings, const Runner& runner, Log& log) {
    Learned learned{.recipe = {.genes = std::move(genes), .collapse = settings.collapse, .scale = settings.scale}};
    Recipe& recipe = learned.recipe;
    Matrix& values = learned.values;
    if (recipe.collapse == Collapse::automatic)
        recipe.collapse = recipe.scale == Scale::counts ? Collapse::sum : Collapse::max;
    const SetIndex& rows = recipe.genes.rows;
    if (const auto repeated = indices_where(rows.size(), [&](std::size_t gene) { return rows[gene].size() > 1; });
        !repeated.empty()) {
        note(log, "{} several rows, such as {}; they were combined by --collapse {}",
             repeated.size() == 1 ? "1 gene has" : fmt::format("{} genes have", repeated.size()),
             quote(recipe.genes.genes[repeated[0]]), collapse_names[static_cast<std::size_t>(recipe.collapse)]);
    }
    if (recipe.collapse == Collapse::highest_mean) recipe.genes.rows = rows_of_highest_mean(measured, rows);
    values = reorder_in_place(measured, recipe.genes) ? std::move(measured)
                                                      : collapsed(measured, recipe.genes, recipe.collapse);
    measured = {};

    const std::size_t samples = values.columns.size();
    const bool complete = extent_of(values.values).missing == 0;
    const auto complete_enough = [&](std::size_t gene) {
        const std::size_t missing = complete ? 0 : extent_of(values.row(gene)).missing;
        return missing < samples && real(missing) <= settings.max_missing * real(samples);
    };

    keep_genes(learned, indices_where(values.rows.size(), complete_enough),
               samples == 1 ? "no value"
                            : fmt::format("missing values in over {:g}% of the samples", 100 * settings.max_missing),
               log);
    if (recipe.scale == Scale::counts) {
        keep_genes(learned, expressed_genes(values, settings.smallest_class), "too few reads (edgeR's filterByExpr)",
                   log);
        note(log, "normalised the counts by TMM and took log2 counts per million");
    }
    if (recipe.scale == Scale::linear) recipe.floor = floor_for(values, log);
    take_logs(values, recipe.scale, recipe.floor, recipe.tmm, runner);

    for (std::size_t gene = 0; gene < values.rows.size(); ++gene)
        recipe.fill.push_back(mean_of_present(values.row(gene)));
    if (const std::size_t missing = complete ? 0 : extent_of(values.values).missing; missing > 0) {
        note(log, "filled {} with the gene's mean over all samples, whatever their class",
             count_of(missing, "missing value"));
        fill_missing(values, [&](std::size_t gene) { return recipe.fill[gene]; });
    }
    return learned;
}

Matrix apply_recipe(const Recipe& recipe, const Matrix& measured, const Runner& runner) {
    Matrix values = collapsed(measured, recipe.genes, recipe.collapse);
    TmmReference tmm = recipe.tmm;
    take_logs(values, recipe.scale, recipe.floor, tmm, runner);
    fill_missing(values, [&](std::size_t gene) { return recipe.fill[gene]; });
    return values;
}

Matrix apply_without_log(const Recipe& recipe, const Matrix& measured) {
    Matrix values = collapsed(measured, recipe.genes, recipe.collapse);
    fill_missing(values, [&](std::size_t gene) { return std::exp2(recipe.fill[gene]); });
    return values;
}

}  // namespace setsift
