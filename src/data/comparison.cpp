#include "data/comparison.hpp"

#include <cmath>
#include <map>

#include "data/samples.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;

/// A block or covariate. A categorical one holds the numbers of its levels.
struct Term {
    std::string name;
    Numbers values;
    Names levels;
    bool is_block = false;
};

bool has_word(const std::string& name, std::initializer_list<std::string_view> words) {
    const std::string plain = simplified(name);
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return plain.starts_with(word) || plain.ends_with(word); });
}

/// Batches and patients are often numbered, and ages are often whole. A wrong guess would change every p-value.
bool are_codes(const std::string& name, Numbers values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (std::ranges::any_of(values, [](double value) { return value != std::floor(value); })) return false;
    const Numbers distinct = sorted_distinct(values);
    if (distinct.size() <= 2) return true;
    if (3 * distinct.size() > 2 * values.size() + 3) return false;
    const bool coded = has_word(name, {"batch", "patient", "subject", "donor", "pair", "plate", "lane", "site", "cent",
                                       "mouse", "litter", "rep", "block", "stage", "grade", "cohort", "individual"});
    const bool measured =
        !coded && has_word(name, {"age", "rin", "bmi", "weight", "height", "year", "purity", "score", "percent"});
    const bool counts_up = distinct.back() - distinct.front() < 1.3 * real(distinct.size()) && distinct.front() <= 1;
    if (coded || measured || (distinct.size() > 12 && !counts_up)) return coded;
    refuse(
        "the whole numbers of {0} may be amounts or may name groups; give --covariate {1}:number or --covariate "
        "{1}:category",
        quote(name), name);
}

/// `asked` is a column's name, or that with ":number" or ":category".
Term read_term(const SampleSheet& sheet, const std::string& asked, bool is_block, Log& log) {
    const bool is_column = std::ranges::any_of(sheet.columns, [&](const auto& column) { return column.name == asked; });
    const bool as_number = !is_block && !is_column && asked.ends_with(":number");
    const bool as_category = !is_block && !is_column && asked.ends_with(":category");
    const std::string name = as_number || as_category ? asked.substr(0, asked.rfind(':')) : asked;
    const Names& cells = sheet_column(sheet, name, is_block ? "block" : "covariate");
    const auto numbers = is_block || as_category ? std::nullopt : numeric_column(sheet, name, cells);
    if (numbers && (as_number || !are_codes(name, *numbers))) {
        note(log, "read {} as a number, with one slope", quote(name));
        return {name, *numbers, {}, false};
    }
    Term term{name, {}, levels_of(sheet, name, cells), is_block};
    const auto starts_as_number = [](const std::string& level) { return all_digits(level.substr(0, 1)); };
    const bool has_units = !is_block && !as_category && !numbers && 2 * term.levels.size() > cells.size() + 2 &&
                           std::ranges::all_of(term.levels, starts_as_number);
    if (as_number || has_units)
        refuse("{0} holds {1}, which are not all plain numbers; remove the units, or give --covariate {2}:category",
               quote(name), examples(term.levels, 4), name);
    if (numbers && term.levels.size() > 2)
        note(log, "read the {} whole numbers of {} as categories", term.levels.size(), quote(name));
    for (const std::string& cell : cells) {
        const std::uint32_t level = sorted_position(term.levels, cell);
        term.values.push_back(level < term.levels.size() ? level : std::nan(""));
    }
    return term;
}

class ComparisonBuilder {
public:
    ComparisonBuilder(const SampleSheet& sheet, std::span<const std::string> names, const DesignOptions& options,
                      Log& log)
        : names_(names), log_(log), outcome_(read_outcome(sheet, options, log)), kept_(first_indices(names.size())) {
        if (!options.block.empty()) terms_.push_back(read_term(sheet, options.block, true, log));
        for (const std::string& name : sorted_distinct(options.covariates))
            terms_.push_back(read_term(sheet, name, false, log));
    }

    Comparison build() {
        drop_incomplete();
        require_samples("");
        Comparison comparison;
        const bool whole_blocks = !terms_.empty() && terms_[0].is_block &&
                                  uninformative_levels(terms_[0]).size() == levels_in_use(terms_[0]).size();
        while (drop_uninformative_strata(whole_blocks)) {
        }
        require_samples(" once the blocks and batches that hold one class are left out");
        comparison.samples = kept_;
        comparison.classes = outcome_.classes;
        comparison.variables = variables(whole_blocks);
        comparison.smallest_class = kept_.size();
        for (std::size_t i = 0; i < outcome_.classes.size(); ++i)
            comparison.smallest_class = std::min(comparison.smallest_class, class_size(i));
        comparison.description = describe();
        if (whole_blocks) merge_blocks(comparison);
        return comparison;
    }

private:
    template <class Test>
    std::size_t drop_where(Test test, const std::string& reason) {
        for (const std::uint32_t sample : kept_) {
            if (test(sample)) log_.skipped.push_back({"sample", names_[sample], reason});
        }
        return std::erase_if(kept_, test);
    }

    void drop_incomplete() {
        const auto unlabelled = [&](std::uint32_t i) {
            return std::isnan(outcome_.response[i]) && is_missing(outcome_.labels[i]);
        };
        std::size_t lacking = drop_where(unlabelled, "no value for " + outcome_.name);
        drop_where([&](std::uint32_t i) { return std::isnan(outcome_.response[i]); },
                   "in neither of the classes compared");
        for (const Term& term : terms_)
            lacking +=
                drop_where([&](std::uint32_t i) { return std::isnan(term.values[i]); }, "no value for " + term.name);
        if (lacking > 0)
            warn(log_, "left out {} with no value for the outcome, a covariate or the block",
                 count_of(lacking, "sample"));
    }

    std::size_t class_size(std::size_t index) const {
        return static_cast<std::size_t>(std::ranges::count(pick(outcome_.response, kept_), real(index)));
    }

    void require_samples(std::string_view when) const {
        for (std::size_t i = 0; i < outcome_.classes.size(); ++i) {
            if (class_size(i) >= 2) continue;
            refuse(
                "class {} of {} has {}{}, and a class needs at least 2. The classes are {}; if one is misspelt, "
                "correct "
                "it",
                quote(outcome_.classes[i]), quote(outcome_.name), count_of(class_size(i), "usable sample"), when,
                examples(outcome_.classes, 12));
        }
        if (kept_.size() < 4)
            refuse("only {} can be used, and a test needs at least 4", count_of(kept_.size(), "sample"));
    }

    Numbers levels_in_use(const Term& term) const { return sorted_distinct(pick(term.values, kept_)); }

    /// Those in which the outcome never varies.
    Numbers uninformative_levels(const Term& term) const {
        std::map<double, Numbers> outcomes;
        for (const std::uint32_t sample : kept_) outcomes[term.values[sample]].push_back(outcome_.response[sample]);
        Numbers levels;
        for (const auto& [level, values] : outcomes) {
            if (std::ranges::min(values) == std::ranges::max(values)) levels.push_back(level);
        }
        return levels;
    }

    bool drop_uninformative_strata(bool whole_blocks) {
        bool dropped = false;
        for (const Term& term : terms_) {
            if (term.levels.empty() || (term.is_block && whole_blocks)) continue;
            const Numbers levels = uninformative_levels(term);
            if (levels.empty()) continue;
            if (levels.size() == levels_in_use(term).size()) {
                refuse(
                    "{} is confounded with {}: the outcome never varies within one of its levels, so no test can tell "
                    "their effects apart. "
                    "If its levels are subjects with several samples each, give it as --block instead",
                    quote(term.name), quote(outcome_.name));
            }
            const auto in_levels = [&](std::uint32_t i) { return std::ranges::binary_search(levels, term.values[i]); };
            const std::size_t samples =
                drop_where(in_levels, fmt::format("its {} holds only one {}", term.name, outcome_.name));
            Names names;
            for (const double level : levels) names.push_back(term.levels[static_cast<std::size_t>(level)]);
            warn(log_,
                 "left out {} of {} {}: the outcome does not vary there, so they say nothing about it once {} is "
                 "allowed for",
                 count_of(samples, "sample"), term.name, examples(names, 8), term.name);
            dropped = true;
        }
        return dropped;
    }

    /// Labels move within the block or else within the categorical covariate of most levels, which is exact and costs
    /// nothing.
    Variables variables(bool whole_blocks) const {
        Variables result{.outcome = outcome_.kind, .response = pick(outcome_.response, kept_)};
        const auto priority = [&](const Term& term) {
            return std::pair(term.is_block, term.levels.empty() ? 0 : levels_in_use(term).size());
        };
        const auto stratifier = std::ranges::max_element(terms_, {}, priority);
        for (auto term = terms_.begin(); term != terms_.end(); ++term) {
            const Numbers values = pick(term->values, kept_);
            if (term->levels.empty()) {
                result.covariates.push_back({term->name, values});
            } else if (term == stratifier) {
                result.strata.assign(values.begin(), values.end());
                result.strata_are_blocks = term->is_block && !whole_blocks;
            } else {
                for (const double level : levels_in_use(*term)) {
                    Numbers& indicator = result.covariates.emplace_back(Variables::Covariate{term->name, {}}).values;
                    for (const double value : values) indicator.push_back(real(value == level));
                }
            }
        }
        return result;
    }

    void merge_blocks(Comparison& comparison) const {
        Variables& variables = comparison.variables;
        Indices representatives;
        for (const std::uint32_t block : sorted_distinct(variables.strata)) {
            const Indices members =
                indices_where(kept_.size(), [&](std::size_t i) { return variables.strata[i] == block; });
            comparison.units.add(members);
            representatives.push_back(members[0]);
            for (auto& covariate : variables.covariates)
                covariate.values[members[0]] = mean_over(members, covariate.values);
        }
        variables.strata.clear();
        variables = variables.subset(representatives);
        bool enough = representatives.size() >= 4;
        for (std::size_t i = 0; i < outcome_.classes.size(); ++i)
            enough &= std::ranges::count(variables.response, real(i)) >= 2;
        if (!enough) {
            refuse(
                "{} is confounded with {}: every block holds one class, and there are too few blocks ({}) to tell a "
                "class's effect from a block's. "
                "Each class needs at least 2",
                quote(terms_[0].name), quote(outcome_.name), representatives.size());
        }
        note(log_,
             "the outcome never varies within a {0}, so the samples of each {0} were averaged and the {1} blocks were "
             "compared and permuted whole",
             terms_[0].name, representatives.size());
    }

    std::string describe() const {
        Names classes;
        for (std::size_t i = 0; i < outcome_.classes.size(); ++i)
            classes.push_back(fmt::format("{} ({})", outcome_.classes[i], count_of(class_size(i), "sample")));
        std::string text = outcome_.kind == Outcome::continuous
                               ? fmt::format("the trend with {} over {} samples", outcome_.name, kept_.size())
                           : outcome_.kind == Outcome::many_classes
                               ? "any difference among " + join(classes, ", ")
                               : fmt::format("{} against {}", classes[1], classes[0]);
        for (const Term& term : terms_)
            text += fmt::format(", {} {}", term.is_block ? "blocked by" : "adjusted for", term.name);
        return text;
    }

    std::span<const std::string> names_;
    Log& log_;
    OutcomeColumn outcome_;
    std::vector<Term> terms_;
    Indices kept_;
};

}  // namespace

Comparison read_comparison(const SampleSheet& sheet, std::span<const std::string> names, const DesignOptions& options,
                           Log& log) {
    Comparison comparison = ComparisonBuilder(sheet, names, options, log).build();
    if (comparison.variables.outcome == Outcome::two_classes) {
        note(log, "the case class is {} and the reference is {}; effects are case minus reference",
             quote(comparison.classes[1]), quote(comparison.classes[0]));
    }
    return comparison;
}

Matrix average_units(const Matrix& values, const SetIndex& units) {
    Matrix result{values.rows, {}, {}};
    for (std::size_t unit = 0; unit < units.size(); ++unit)
        result.columns.push_back(join(pick(values.columns, units[unit]), "+"));
    for (std::size_t gene = 0; gene < values.rows.size(); ++gene) {
        for (std::size_t unit = 0; unit < units.size(); ++unit)
            result.values.push_back(mean_over(units[unit], values.row(gene)));
    }
    return result;
}

}  // namespace setsift
