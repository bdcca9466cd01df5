#include "lists/rank_column.hpp"

#include <cmath>

#include "data/matrix_ops.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Column = std::optional<std::uint32_t>;

bool names_p_values(const std::string& plain) {
    const auto starts = [&](std::string_view start) { return plain.starts_with(start); };
    return std::ranges::any_of(std::array{"pval", "padj", "adjp", "fdr", "qval"}, starts);
}

bool has_negatives(const Matrix& column) {
    return std::ranges::any_of(column.values, [](double value) { return value < 0; });
}

/// `magnitude` of an unsigned column, with the sign of the fold change.
template <class Magnitude>
Matrix with_sign(Matrix column, const Matrix& change, std::string_view how, Magnitude magnitude) {
    for (std::size_t row = 0; row < column.values.size(); ++row) {
        const double fold = change.values[row];
        column.values[row] = std::isnan(fold) ? fold
                             : fold == 0      ? 0
                                              : std::copysign(magnitude(column.values[row], std::abs(fold)), fold);
    }
    column.columns[0] = fmt::format("{} {} with the sign of {}", how, column.columns[0], change.columns[0]);
    return column;
}

Matrix from_p_values(Matrix p, const Matrix& change, const std::string& source, Log& log) {
    double least = 1;
    for (const double value : p.values) {
        if (value < 0 || value > 1)
            refuse("{}: the column {} holds {}, which is not a p-value", source, quote(p.columns[0]), value);
        if (value > 0) least = std::min(least, value);
    }
    if (const auto zeros = std::ranges::count(p.values, 0.0); zeros > 0)
        note(log, "{} with p = 0 rank just beyond the least positive p, by their fold changes",
             count_of(static_cast<std::size_t>(zeros), "gene"));
    return with_sign(std::move(p), change, "-log10 of", [&](double value, double fold) {
        return value == 0 ? 2 - std::log10(least) - 1 / (1 + fold) : -std::log10(value);
    });
}

Matrix choose(const Expression& expression, const std::string& asked, Log& log) {
    const Matrix& table = expression.matrix;
    const auto column = [&](Column which) { return with_columns(table, {*which}); };
    const Column change = find_simplified(
        table.columns, {"log2foldchange", "logfc", "log2fc", "avglog2fc", "avglogfc", "logfoldchanges"});
    const Column p = find_simplified(table.columns, {"pvalue", "pval", "pvals", "p"});
    const Column statistic = find_simplified(table.columns, {"t", "stat", "lr", "f"});
    Column chosen = table.columns.size() == 1 ? Column(0) : statistic ? statistic : p && change ? p : change;
    if (!asked.empty()) {
        const auto exact = std::ranges::find(table.columns, asked);
        chosen = exact != table.columns.end() ? Column(exact - table.columns.begin())
                                              : find_simplified(table.columns, {simplified(asked)});
    }
    if (!chosen)
        refuse("{}: choose the column to rank by with --rank-by; those with numbers are {}", expression.source,
               examples(table.columns, 20));
    Matrix scores = column(chosen);
    const bool is_p = chosen == p || names_p_values(simplified(scores.columns[0]));
    if (is_p && !change)
        refuse("{}: {} has no direction, and there is no column of log fold changes to give it one", expression.source,
               quote(scores.columns[0]));
    if (is_p) return from_p_values(std::move(scores), column(change), expression.source, log);
    // F, a likelihood ratio, and DESeq2's stat after a likelihood-ratio test are squares.
    if (chosen != statistic || !change || has_negatives(scores) || !has_negatives(column(change))) return scores;
    return with_sign(std::move(scores), column(change), "the root of",
                     [](double value, double) { return std::sqrt(value); });
}

}  // namespace

Matrix ranking_column(const Expression& table, const std::string& asked, Log& log) {
    if (table.matrix.values.empty() ||
        table.matrix.values.size() != table.matrix.rows.size() * table.matrix.columns.size())
        refuse("{}: holds no scores", table.source);
    Matrix scores = choose(table, asked, log);
    note(log, "ranked the genes by {}", scores.columns[0]);
    double largest = 0;
    for (const double value : scores.values)
        largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    if (largest > 1e15)
        refuse("{}: a score of {} is past the limit of 1e15; write Inf for a score without bound", table.source,
               largest);
    const double cap = largest > 0 ? 1.01 * largest : 1;
    const auto infinite =
        static_cast<std::size_t>(std::ranges::count_if(scores.values, [](double value) { return std::isinf(value); }));
    if (infinite > 0)
        warn(log, "set {} to {:.4g} or its negative, just beyond the largest finite one",
             count_of(infinite, "infinite score"), cap);
    for (double& value : scores.values) value = std::clamp(value, -cap, cap);
    return scores;
}

}  // namespace setsift
