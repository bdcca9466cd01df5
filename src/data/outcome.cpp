#include "data/outcome.hpp"

#include <cmath>

#include "data/samples.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;

/// "null" is a genotype as often as it is a missing value, so among labels it is a label.
bool is_missing_label(std::string_view cell) {
    return is_missing(cell) && lower(cell) != "null";
}

std::string outcome_name(const SampleSheet& sheet, const DesignOptions& options) {
    if (!options.outcome.empty()) return options.outcome;
    if (sheet.columns.empty()) refuse("--pheno is required, with a column of classes beside the sample names");
    Names candidates;
    for (const auto& column : sheet.columns) {
        if (lower(column.name) == "class") return column.name;
        const bool taken = column.name == options.block || std::ranges::count(options.covariates, column.name) > 0;
        if (!taken && !column.name.empty()) candidates.push_back(column.name);
    }
    if (candidates.size() != 1)
        refuse("{}: choose the column to test with --outcome; there are {}", sheet.source, examples(candidates, 20));
    return candidates[0];
}

/// Whether a class is named as references usually are.
bool sounds_like_reference(const std::string& name, const std::string& other) {
    const std::string plain = simplified(name);
    for (const std::string_view prefix : {"non", "no", "not", "un"}) {
        if (plain == std::string(prefix) + simplified(other)) return true;
    }
    std::string spaced = lower(name);
    std::ranges::replace_if(
        spaced,
        [](char c) {
            return simplified({&c, 1}).empty();
        },
        ' ');
    if (plain.starts_with("nonsmall") || plain.starts_with("nonhodgkin")) return false;
    return plain == "wildtype" || std::ranges::any_of(split(spaced, " "), [](const std::string& word) {
               return word.starts_with("non") || word.ends_with("control") || word.ends_with("ctrl") ||
                      is_one_of(word, {"controls", "ctl", "sham", "pre", "before", "adjacent", "normal", "healthy",
                                       "wt", "untreated", "neg", "negative", "vehicle", "mock", "dmso", "placebo",
                                       "baseline", "reference"});
           });
}

bool is_continuous(const SampleSheet& sheet, const DesignOptions& options, const OutcomeColumn& outcome, Log& log) {
    const bool named_classes = !options.case_class.empty() || !options.reference_class.empty();
    if (options.outcome_type == OutcomeType::continuous && named_classes)
        refuse("--case and --reference do not apply to a continuous outcome");
    if (options.outcome_type != OutcomeType::automatic) return options.outcome_type == OutcomeType::continuous;
    if (named_classes) return false;
    if (sheet.numeric) return true;
    const Names levels = levels_of(sheet, outcome.name, outcome.labels);
    if (levels.size() <= 2 || !numeric_column(sheet, outcome.name, outcome.labels)) return false;
    if (levels.size() <= 10 && 2 * levels.size() <= outcome.labels.size()) {
        refuse(
            "{}: the values of {} ({}) may be classes or doses; give --outcome-type classes or --outcome-type "
            "continuous",
            sheet.source, quote(outcome.name), examples(levels, 10));
    }
    note(log, "read {} as a continuous outcome, since it holds {} different numbers", quote(outcome.name),
         levels.size());
    return true;
}

constexpr std::string_view rest = "rest";

Names choose_classes(const Names& levels, const DesignOptions& options, const std::string& column) {
    std::string case_class = options.case_class;
    std::string reference = options.reference_class;
    const auto known = [&](const std::string& name) { return std::ranges::count(levels, name) > 0; };
    if (!case_class.empty() && !known(case_class))
        refuse("--case is {}, but the classes in {} are {}", quote(case_class), quote(column), examples(levels, 12));
    if (!reference.empty() && !known(reference) && (reference != rest || case_class.empty())) {
        refuse("--reference is {}, but the classes in {} are {}", quote(reference), quote(column),
               examples(levels, 12));
    }
    if (!case_class.empty() && case_class == reference) refuse("--case and --reference are both {}", quote(reference));
    if (levels.size() > 2) {
        if (case_class.empty() && !reference.empty())
            refuse("--reference needs --case when there are more than two classes: {}", examples(levels, 12));
        if (case_class.empty()) return levels;
        return {reference.empty() ? (known(std::string(rest)) ? "all other classes" : std::string(rest)) : reference,
                case_class};
    }
    const bool second_by_name =
        sounds_like_reference(levels[1], levels[0]) && !sounds_like_reference(levels[0], levels[1]);
    const bool second_is_reference = !case_class.empty()  ? case_class == levels[0]
                                     : !reference.empty() ? reference == levels[1]
                                                          : second_by_name;
    return second_is_reference ? Names{levels[1], levels[0]} : levels;
}

}  // namespace

Names levels_of(const SampleSheet& sheet, std::string_view name, std::span<const std::string> cells) {
    Names levels = sorted_distinct(Names(cells.begin(), cells.end()));
    std::erase_if(levels, is_missing_label);
    const Indices order = order_by(levels.size(), [&](std::size_t i) { return lower(levels[i]); });
    for (std::size_t i = 1; i < order.size(); ++i) {
        if (lower(levels[order[i]]) != lower(levels[order[i - 1]]) || levels[order[i]].size() <= 2) continue;
        refuse("{}: the column {} holds both {} and {}; spell them alike, or tell them apart by more than letter case",
               sheet.source, quote(name), quote(levels[order[i - 1]]), quote(levels[order[i]]));
    }
    return levels;
}

std::optional<Numbers> numeric_column(const SampleSheet& sheet, std::string_view name,
                                      std::span<const std::string> cells) {
    Numbers values;
    Names texts;
    Names with_commas;
    for (const std::string& cell : cells) {
        std::string plain = cell;
        std::ranges::replace(plain, ',', '.');
        const auto number = to_number(plain);
        if (!is_missing(cell) && (!number || std::isinf(*number))) texts.push_back(cell);
        if (number && plain != cell) with_commas.push_back(cell);
        values.push_back(number.value_or(std::nan("")));
    }
    if (4 * texts.size() > cells.size()) return std::nullopt;
    if (!texts.empty())
        refuse("{}: the column {} holds numbers, but also {}; correct it, or write NA", sheet.source, quote(name),
               examples(texts));
    const auto may_be_thousands = [](const std::string& cell) {
        return cell.find(',') + 4 == cell.size() && !cell.starts_with("0") && !cell.starts_with("-0");
    };
    if (!with_commas.empty() && std::ranges::all_of(with_commas, may_be_thousands)) {
        refuse(
            "{}: in the column {}, the comma in {} may be a decimal mark or separate thousands; write the numbers "
            "without commas",
            sheet.source, quote(name), quote(with_commas[0]));
    }
    return values;
}

OutcomeColumn read_outcome(const SampleSheet& sheet, const DesignOptions& options, Log& log) {
    OutcomeColumn outcome{.name = outcome_name(sheet, options)};
    outcome.labels = sheet_column(sheet, outcome.name, "outcome");
    const Names levels = levels_of(sheet, outcome.name, outcome.labels);
    if (levels.size() < 2) {
        refuse("{}: the column {} holds only {}, so there is nothing to compare", sheet.source, quote(outcome.name),
               levels.empty() ? "missing values" : quote(levels[0]));
    }
    if (is_continuous(sheet, options, outcome, log)) {
        const auto values = numeric_column(sheet, outcome.name, outcome.labels);
        if (!values)
            refuse("{}: a continuous outcome needs numbers, but {} holds {}", sheet.source, quote(outcome.name),
                   examples(levels));
        outcome.kind = Outcome::continuous;
        outcome.response = *values;
        return outcome;
    }
    outcome.classes = choose_classes(levels, options, outcome.name);
    if (outcome.classes.size() > 2) outcome.kind = Outcome::many_classes;
    const bool against_rest = std::ranges::count(levels, outcome.classes[0]) == 0;
    for (const std::string& label : outcome.labels) {
        const auto found = std::ranges::find(outcome.classes, label);
        const bool in_rest = against_rest && !is_missing_label(label);
        outcome.response.push_back(found != outcome.classes.end() ? real(found - outcome.classes.begin())
                                   : in_rest                      ? 0
                                                                  : std::nan(""));
    }
    return outcome;
}

}  // namespace setsift
