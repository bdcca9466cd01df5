#include "classify/folds.hpp"

#include <map>

#include "data/samples.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

/// Each sample's level, and the levels: numbers in order, and then text.
std::pair<Indices, std::vector<std::string>> read_levels(const LabelledData& data, const std::string& column,
                                                         std::string_view option) {
    const std::vector<std::string>& cells = sheet_column(data.measurements.sheet, column, option);
    std::vector<std::string> levels = levels_of(data.measurements.sheet, column, cells);
    std::ranges::stable_sort(levels, {}, [](const std::string& level) { return to_number(level).value_or(HUGE_VAL); });
    std::map<std::string_view, std::uint32_t> positions;
    for (const std::string& level : levels) positions.emplace(level, positions.size());
    Indices codes;
    for (const std::string& cell : cells) {
        if (!positions.contains(cell))
            refuse("--{}: sample {} has no value for {}", option, quote(data.samples()[codes.size()]), quote(column));
        codes.push_back(positions[cell]);
    }
    return {codes, levels};
}

std::vector<Fold> folds_of(const Indices& samples, const Indices& fold_of_sample, std::span<const std::string> names) {
    std::vector<Fold> folds;
    for (std::size_t fold = 0; fold < names.size(); ++fold) {
        Fold& own = folds.emplace_back(Fold{names[fold]});
        for (const std::uint32_t sample : samples)
            (fold_of_sample[sample] == fold ? own.test : own.train).push_back(sample);
    }
    return folds;
}

}  // namespace

LabelledData::LabelledData(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                           const DataOptions& data, const DesignOptions& design, const std::string& group, Log& log) {
    if (!design.block.empty() || !design.covariates.empty() || design.outcome_type == OutcomeType::continuous) {
        refuse(
            "a classifier takes two classes, without blocks or covariates; use --group to keep a patient's samples "
            "together");
    }
    DesignOptions classes_only = design;
    classes_only.outcome_type = OutcomeType::classes;
    measurements = assemble(std::move(expression), sheet, sets, data, &classes_only, log);
    if (classes().size() != 2) {
        refuse(
            "a classifier takes two classes, but there are {}; choose with --case and --reference, or give --case "
            "alone for one against the rest",
            examples(classes(), 12));
    }
    groups = group.empty() ? first_indices(samples().size()) : read_levels(*this, group, "group").first;
}

std::vector<Fold> stratified_folds(const LabelledData& data, const Indices& samples, std::size_t count, Random random) {
    std::map<std::uint32_t, Indices> by_group;
    for (const std::uint32_t sample : samples) by_group[data.groups[sample]].push_back(sample);
    std::vector<Indices> groups;
    groups.reserve(by_group.size());
    for (auto& entry : by_group) groups.push_back(std::move(entry.second));
    random.shuffle(groups);
    const auto cases_in = [&](const Indices& members) { return sum_over(members, data.labels()); };
    std::ranges::stable_sort(groups, std::greater(),
                             [&](const Indices& group) { return std::pair(group.size(), cases_in(group)); });

    // Largest first, each group joins the fold that so far has least of its classes.
    const double all_cases = cases_in(samples);
    const double all_references = real(samples.size()) - all_cases;
    std::vector<std::array<double, 2>> held(std::min(count, groups.size()));
    Indices fold_of_sample(data.groups.size());
    for (const Indices& group : groups) {
        const std::array own{real(group.size()) - cases_in(group), cases_in(group)};
        const auto fold = std::ranges::min_element(held, {}, [&](const auto& counts) {
            return std::pair(counts[0] * own[0] / square(all_references) + counts[1] * own[1] / square(all_cases),
                             counts[0] + counts[1]);
        });
        *fold = {(*fold)[0] + own[0], (*fold)[1] + own[1]};
        for (const std::uint32_t sample : group)
            fold_of_sample[sample] = static_cast<std::uint32_t>(fold - held.begin());
    }
    std::vector<std::string> names;
    for (std::size_t fold = 1; fold <= held.size(); ++fold) names.push_back(std::to_string(fold));
    return folds_of(samples, fold_of_sample, names);
}

std::size_t balanced_fold_count(const LabelledData& data, const Indices& samples, std::size_t wanted) {
    std::array<Indices, 2> groups;
    for (const std::uint32_t sample : samples)
        groups[data.labels()[sample] == 1 ? 1 : 0].push_back(data.groups[sample]);
    const std::size_t fewer = std::min(sorted_distinct(groups[0]).size(), sorted_distinct(groups[1]).size());
    return std::min(wanted, std::max<std::size_t>(fewer, 2));
}

std::vector<Fold> folds_from_column(const LabelledData& data, const std::string& column) {
    const auto [folds, names] = read_levels(data, column, "fold-column");
    std::map<std::uint32_t, std::size_t> first_of_group;
    for (std::size_t sample = 0; sample < folds.size(); ++sample) {
        const std::size_t first = first_of_group.try_emplace(data.groups[sample], sample).first->second;
        if (folds[first] != folds[sample])
            refuse("samples {} and {} share a --group but not a fold", quote(data.samples()[first]),
                   quote(data.samples()[sample]));
    }
    return folds_of(first_indices(folds.size()), folds, names);
}

std::size_t smaller_class(const LabelledData& data, const Indices& samples) {
    const auto cases = static_cast<std::size_t>(sum_over(samples, data.labels()));
    return std::min(cases, samples.size() - cases);
}

void require_trainable(const LabelledData& data, std::span<const Fold> folds) {
    for (const Fold& fold : folds) {
        if (smaller_class(data, fold.train) >= 2) continue;
        refuse(
            "fold {} leaves only {} of a class to learn from, and 2 are needed; use more samples, more folds or "
            "smaller groups",
            fold.name, count_of(smaller_class(data, fold.train), "sample"));
    }
}

}  // namespace setsift
