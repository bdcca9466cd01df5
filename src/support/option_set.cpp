#include "support/option_set.hpp"

#include <cmath>

namespace setsift {
namespace {

using Kind = OptionSpec::Kind;

OptionSet::Words split_commas(const OptionSet::Words& words) {
    return split(join(words, ","), ",");
}

}  // namespace

void OptionSet::add(OptionSpec spec, std::function<void(const Words&)> assign, std::function<Words()> show) {
    if (spec.kind != Kind::flag) spec.default_value = join(show(), ",");
    options_.push_back({std::move(spec), std::move(assign), std::move(show)});
}

void OptionSet::flag(std::string name, bool& field, std::string help) {
    const auto assign = [&field, name](const Words& words) {
        field = position(name, words[0], {"false", "true"}) == 1;
    };
    add({std::move(name), std::move(help), group_, Kind::flag}, assign,
        [&field] { return Words{field ? "true" : "false"}; });
}

void OptionSet::text(std::string name, std::string& field, std::string value_name, std::string help) {
    add(
        {std::move(name), std::move(help), group_, Kind::single, std::move(value_name)},
        [&field](const Words& words) { field = words[0]; },
        [&field] { return field.empty() ? Words{} : Words{field}; });
}

void OptionSet::texts(std::string name, Words& field, std::string value_name, std::string help) {
    const bool commas = value_name.ends_with(",...");
    add(
        {std::move(name), std::move(help), group_, Kind::repeated, std::move(value_name)},
        [&field, commas](const Words& words) { field = commas ? split_commas(words) : words; },
        [&field] { return field; });
}

void OptionSet::positionals(std::string name, Words& field, std::string value_name, std::string help) {
    texts(std::move(name), field, std::move(value_name), std::move(help));
    options_.back().spec.positional = true;
}

void OptionSet::counts(std::string name, std::vector<std::size_t>& field, Range range, std::string help) {
    const auto assign = [&field, name, range](const Words& words) {
        field.clear();
        for (const auto& word : split_commas(words)) {
            field.push_back(static_cast<std::size_t>(parse(name, word, range, true)));
        }
    };
    add({std::move(name), std::move(help), group_, Kind::repeated, "N,..."}, assign, [&field] {
        Words words;
        for (const std::size_t count : field) words.push_back(std::to_string(count));
        return words;
    });
}

double OptionSet::parse(std::string_view name, std::string_view word, Range range, bool whole) {
    const auto value = to_number(trim(word));
    if (!value || (whole && *value != std::floor(*value)) || *value < range.least || *value > range.most) {
        refuse("--{} is {}, but must be a {}number from {} to {}", name, quote(word), whole ? "whole " : "",
               range.least, range.most);
    }
    return *value;
}

std::size_t OptionSet::position(std::string_view name, std::string_view word, const Words& choices) {
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) refuse("--{} is {}, but must be one of {}", name, quote(word), join(choices, ", "));
    return static_cast<std::size_t>(found - choices.begin());
}

void OptionSet::assign(const Arguments& arguments) const {
    for (const auto& argument : arguments) {
        const auto is_named = [&](const Option& option) { return option.spec.name == argument.first; };
        if (std::ranges::none_of(options_, is_named)) refuse("there is no option --{} here", argument.first);
    }
    for (const Option& option : options_) {
        const auto given = arguments.find(option.spec.name);
        if (given == arguments.end()) continue;
        const Words& words = given->second;
        if (words.empty() || std::ranges::count(words, "") > 0) refuse("--{} needs a value", option.spec.name);
        if (words.size() > 1 && option.spec.kind != Kind::repeated) {
            refuse("--{} takes one value, but was given {}", option.spec.name, examples(words));
        }
        option.assign(words);
    }
}

Arguments OptionSet::values() const {
    Arguments values;
    for (const Option& option : options_) {
        if (Words words = option.show(); !words.empty()) values[option.spec.name] = std::move(words);
    }
    return values;
}

std::vector<OptionSpec> OptionSet::specs() const {
    std::vector<OptionSpec> specs;
    for (const Option& option : options_) specs.push_back(option.spec);
    return specs;
}

}  // namespace setsift
