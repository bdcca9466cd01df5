#include "data/samples.hpp"

#include <cmath>
#include <filesystem>
#include <map>

#include "data/matrix_ops.hpp"
#include "kernels/vectors.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;
constexpr std::uint32_t unmatched = UINT32_MAX;

/// What survives R's make.names ("1-day A" to "X1.day.A") and featureCounts ("out/S1.sorted.bam").
std::string loose_name(const std::string& name) {
    std::filesystem::path path = name;
    if (is_one_of(path.extension().string(), {".bam", ".sam", ".cram"})) {
        // STAR names every sample's file alike, in a folder of its own.
        path = path.filename().string().starts_with("Aligned.") && path.has_parent_path()
                   ? path.parent_path().filename()
                   : path.filename();
        while (is_one_of(path.extension().string(),
                         {".bam", ".sam", ".cram", ".sorted", ".out", ".sortedByCoord", ".Aligned", ".markdup"})) {
            path = path.stem();
        }
    }
    std::string loose = lower(path.string());
    std::ranges::replace_if(
        loose,
        [](char c) {
            return simplified({&c, 1}).empty();
        },
        '.');
    for (const std::string_view ending : {"aligned", ".sorted", ".counts"}) {
        if (loose.ends_with(ending)) loose.resize(loose.size() - ending.size());
    }
    const std::size_t first =
        loose.find_first_not_of('.', loose.size() > 1 && loose[0] == 'x' && loose[1] <= '9' ? 1 : 0);
    if (first == std::string::npos) return name;
    return loose.substr(first, loose.find_last_not_of('.') + 1 - first);
}

/// For each sample, the first row of `listed` with its name; failing that, the only one with its loose name.
Indices match_names(const Names& samples, const Names& listed) {
    std::map<std::string_view, std::uint32_t> exact;
    for (std::uint32_t row = 0; row < listed.size(); ++row) exact.try_emplace(listed[row], row);
    Indices rows(samples.size(), unmatched);
    std::map<std::string, std::pair<Indices, Indices>> loose;
    for (std::uint32_t sample = 0; sample < samples.size(); ++sample) {
        if (const auto found = exact.find(samples[sample]); found != exact.end()) rows[sample] = found->second;
    }
    for (const std::string& sample : samples) exact.erase(sample);
    if (exact.empty()) return rows;
    for (const auto& [name, row] : exact) loose[loose_name(std::string(name))].second.push_back(row);
    for (std::uint32_t sample = 0; sample < samples.size(); ++sample) {
        if (rows[sample] == unmatched) loose[loose_name(samples[sample])].first.push_back(sample);
    }
    for (const auto& [name, sides] : loose) {
        if (sides.first.size() == 1 && sides.second.size() == 1) rows[sides.first[0]] = sides.second[0];
    }
    return rows;
}

struct NameColumn {
    std::size_t column = 0;
    std::size_t matches = 0;
};

/// R and pandas write these before the columns. They match samples that are numbered, and say nothing about them.
bool holds_row_numbers(const SampleSheet& sheet) {
    const auto& first = sheet.columns[0];
    return is_one_of(simplified(first.name), {"", "x", "1", "unnamed0"}) &&
           std::ranges::all_of(first.values, all_digits);
}

NameColumn best_name_column(const Names& samples, const SampleSheet& sheet) {
    NameColumn best;
    for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
        const bool yields = column == 1 && holds_row_numbers(sheet) && sheet.columns.size() > 2;
        if (!yields && best.matches == std::min(samples.size(), sheet.columns[0].values.size())) break;
        const Indices rows = match_names(samples, sheet.columns[column].values);
        const auto matches = rows.size() - static_cast<std::size_t>(std::ranges::count(rows, unmatched));
        if (matches > best.matches || (yields && matches > 0 && matches == best.matches)) best = {column, matches};
    }
    return best;
}

/// A sheet without a header has a sample where the header should be.
void restore_first_row(SampleSheet& sheet, std::size_t name_column, const Names& samples, Log& log) {
    const auto& names = sheet.columns[name_column];
    if (std::ranges::count(samples, names.name) == 0 || std::ranges::count(names.values, names.name) > 0) return;
    const bool titled = sheet.columns.size() == 2 && !sheet.title.empty();  // R's header for one column of data.
    for (std::size_t i = 0; i < sheet.columns.size(); ++i) {
        auto& column = sheet.columns[i];
        column.values.insert(column.values.begin(), column.name);
        column.name = titled ? sheet.title : fmt::format("column{}", i + 1);
    }
    if (!titled) note(log, "{}: has no header, so its columns are called column1, column2 and so on", sheet.source);
}

void refuse_conflicts(const SampleSheet& sheet, const Names& listed) {
    const Indices order = ascending_order(listed);
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (listed[order[i]] != listed[order[i - 1]] || listed[order[i]].empty()) continue;
        for (const auto& column : sheet.columns) {
            if (column.values[order[i]] == column.values[order[i - 1]]) continue;
            refuse("{}: sample {} is listed twice, with {} and {} under {}; keep one row", sheet.source,
                   quote(listed[order[i]]), quote(column.values[order[i - 1]]), quote(column.values[order[i]]),
                   quote(column.name));
        }
    }
}

/// The sheet's row for each sample of the matrix. Removes the column of names from the sheet.
Indices rows_by_name(Expression& expression, SampleSheet& sheet, Log& log) {
    Matrix& matrix = expression.matrix;
    NameColumn best = best_name_column(matrix.columns, sheet);
    if (best.matches < 2) {
        if (const NameColumn turned = best_name_column(matrix.rows, sheet); turned.matches > best.matches + 1) {
            note(log, "{}: the samples are its rows, so it was transposed", expression.source);
            matrix = transposed(matrix);
            expression.other_names.clear();
            best = turned;
        }
    }
    restore_first_row(sheet, best.column, matrix.columns, log);
    const Names listed = std::move(sheet.columns[best.column].values);
    sheet.columns.erase(sheet.columns.begin() + static_cast<std::ptrdiff_t>(best.column));
    refuse_conflicts(sheet, listed);

    Indices rows = match_names(matrix.columns, listed);
    Names unlisted;
    Names found;
    Names respelled;
    for (std::size_t sample = 0; sample < rows.size(); ++sample) {
        std::string& name = matrix.columns[sample];
        if (rows[sample] != unmatched && name != listed[rows[sample]]) {
            respelled.push_back(fmt::format("{} = {}", name, listed[rows[sample]]));
            name = listed[rows[sample]];
        }
        (rows[sample] == unmatched ? unlisted : found).push_back(name);
    }
    Names absent;
    std::ranges::set_difference(sorted_distinct(listed), sorted_distinct(found), std::back_inserter(absent));
    std::erase(absent, "");
    unlisted = sorted_distinct(unlisted);
    for (const auto& column : expression.other_names) {
        if (std::ranges::binary_search(absent, column.name))
            refuse(
                "{}: the column of sample {} holds text, or has the name of an annotation; write NA for a missing "
                "value, or rename the sample",
                expression.source, quote(column.name));
    }
    if (found.empty() || (!absent.empty() && !unlisted.empty())) {
        refuse(
            "sample names differ: only {} has {}, and only {} has {}. Correct the spelling, or remove those rows from "
            "the sheet",
            expression.source, examples(unlisted), sheet.source, examples(absent));
    }
    if (!respelled.empty())
        note(log, "matched {} spelled another way: {}", count_of(respelled.size(), "sample name"),
             examples(respelled, 2));
    if (!unlisted.empty())
        warn(log, "left out {} that the sample sheet does not name: {}", count_of(unlisted.size(), "column"),
             examples(unlisted));
    if (!absent.empty())
        warn(log, "the sample sheet names {} with no column of values: {}", count_of(absent.size(), "sample"),
             examples(absent));
    for (const auto& name : unlisted) log.skipped.push_back({"sample", name, "not in the sample sheet"});
    for (const auto& name : absent) log.skipped.push_back({"sample", name, "not in the expression matrix"});
    return rows;
}

void check_shapes(const Expression& expression, const SampleSheet& sheet) {
    const Matrix& matrix = expression.matrix;
    if (matrix.values.empty() || matrix.values.size() != matrix.rows.size() * matrix.columns.size()) {
        refuse("{}: has {} values for {} rows and {} columns", expression.source, matrix.values.size(),
               matrix.rows.size(), matrix.columns.size());
    }
    for (const auto& column : sheet.columns) {
        if (sheet.by_position && column.values.size() != matrix.columns.size()) {
            refuse("{}: has {} labels, but {} has {} samples", sheet.source, column.values.size(), expression.source,
                   matrix.columns.size());
        }
        if (column.values.size() != sheet.columns[0].values.size())
            refuse("{}: its columns differ in length", sheet.source);
    }
}

/// Counts each sample's values, and refuses those that no statistic could use.
Indices count_present(const Expression& expression, const Indices& rows) {
    const Matrix& matrix = expression.matrix;
    constexpr double limit = 1e15;
    if (const auto all = kernels::extent_of(matrix.values); all.missing == 0 && std::max(all.most, -all.least) <= limit)
        return Indices(matrix.columns.size(), static_cast<std::uint32_t>(matrix.rows.size()));
    Indices present(matrix.columns.size());
    for (std::size_t gene = 0; gene < matrix.rows.size(); ++gene) {
        const auto values = matrix.row(gene);
        for (std::size_t sample = 0; sample < values.size(); ++sample) {
            if (std::abs(values[sample]) <= limit) {
                ++present[sample];
            } else if (!std::isnan(values[sample]) && rows[sample] != unmatched) {
                refuse("{}: gene {} in sample {} is {}, past the limit of 1e15", expression.source,
                       quote(matrix.rows[gene]), quote(matrix.columns[sample]), values[sample]);
            }
        }
    }
    return present;
}

}  // namespace

SampleSheet join_samples(Expression& expression, const SampleSheet& sheet, Log& log) {
    SampleSheet joined = sheet.columns.empty() ? expression.annotations : sheet;
    check_shapes(expression, joined);
    Matrix& matrix = expression.matrix;
    const Indices rows = joined.by_position || joined.columns.empty() ? first_indices(matrix.columns.size())
                                                                      : rows_by_name(expression, joined, log);
    const Indices present = count_present(expression, rows);
    const std::uint32_t fullest = std::ranges::max(present);
    if (fullest == 0) refuse("{}: every value is missing", expression.source);

    Indices kept;
    const std::string* previous = nullptr;
    for (const std::uint32_t sample : ascending_order(matrix.columns)) {
        const std::string& name = matrix.columns[sample];
        if (rows[sample] == unmatched) continue;
        if (previous != nullptr && *previous == name) {
            refuse("{}: two columns are called {}; give each sample its own name", expression.source, quote(name));
        }
        previous = &name;
        if (2 * present[sample] >= fullest) {
            kept.push_back(sample);
        } else {
            log.skipped.push_back({"sample", name, "over half of its values are missing"});
            warn(log, "left out sample {}, in which over half of the values are missing", quote(name));
        }
    }
    if (kept.empty()) refuse("{}: every sample lacks over half of its values", expression.source);
    keep_columns(matrix, kept);
    for (auto& column : joined.columns) column.values = pick(column.values, pick(rows, kept));
    joined.by_position = true;
    return joined;
}

const std::vector<std::string>& sheet_column(const SampleSheet& sheet, std::string_view name, std::string_view option) {
    Names names;
    for (const auto& column : sheet.columns) names.push_back(column.name);
    if (std::ranges::count(names, name) > 1) refuse("{}: has two columns called {}", sheet.source, quote(name));
    auto found = std::ranges::find(names, name);
    if (found == names.end() && std::ranges::count(names, lower(name), lower) == 1)
        found = std::ranges::find(names, lower(name), lower);
    if (found == names.end())
        refuse("--{} is {}, but the columns of {} are {}", option, quote(name), sheet.source, examples(names, 20));
    return sheet.columns[static_cast<std::size_t>(found - names.begin())].values;
}

}  // namespace setsift
