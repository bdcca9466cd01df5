#pragma once
#include <algorithm>
#include <functional>
#include <limits>

#include "setsift/command.hpp"
#include "support/text.hpp"

namespace setsift {

struct Range {
    double least = 0;
    double most = 0x1p53;
};

/// Ties option names, help and ranges to the fields of an options struct, whose initializers are the defaults.
/// The fields must outlive it.
class OptionSet {
public:
    using Words = std::vector<std::string>;

    /// The heading under which the following options are listed.
    void group(std::string name) { group_ = std::move(name); }

    void flag(std::string name, bool& field, std::string help);
    void text(std::string name, std::string& field, std::string value_name, std::string help);
    /// May be repeated. A `value_name` that ends in ",..." also lets one argument hold several values.
    void texts(std::string name, Words& field, std::string value_name, std::string help);
    void positionals(std::string name, Words& field, std::string value_name, std::string help);
    void counts(std::string name, std::vector<std::size_t>& field, Range range, std::string help);

    /// For integers, doubles and optionals of either.
    template <class Field>
    void number(std::string name, Field& field, Range range, std::string help) {
        using Value = typename decltype(std::optional(field))::value_type;
        constexpr bool whole = std::is_integral_v<Value>;
        add(
            {name, std::move(help), group_, OptionSpec::Kind::single, whole ? "N" : "X"},
            [&field, name, range](const Words& words) {
                field = static_cast<Value>(parse(name, words[0], range, whole));
            },
            [&field] {
                const std::optional<Value> value = field;
                return value ? Words{fmt::format("{}", *value)} : Words{};
            });
    }

    /// `names` are in the order of the enumerators.
    template <class Enum>
    void choice(std::string name, Enum& field, std::span<const std::string_view> names, std::string help) {
        const Words choices(names.begin(), names.end());
        add(
            {name, std::move(help), group_, OptionSpec::Kind::single, join(choices, "|")},
            [&field, name, choices](const Words& words) {
                field = static_cast<Enum>(position(name, words[0], choices));
            },
            [&field, choices] { return Words{choices.at(static_cast<std::size_t>(field))}; });
    }

    template <class Enum>
    void choice(std::string name, Enum& field, std::initializer_list<std::string_view> names, std::string help) {
        choice(std::move(name), field, std::span(names.begin(), names.size()), std::move(help));
    }

    /// One or more of `names`.
    template <class Enum>
    void choices(std::string name, std::vector<Enum>& field, std::span<const std::string_view> names,
                 std::string help) {
        const Words known(names.begin(), names.end());
        const auto assign = [&field, name, known](const Words& words) {
            field.clear();
            for (const auto& word : split(join(words, ","), ","))
                field.push_back(static_cast<Enum>(position(name, word, known)));
        };
        add({name, std::move(help), group_, OptionSpec::Kind::repeated, join(known, "|") + ",..."}, assign,
            [&field, known] {
                Words words;
                for (const Enum value : field) words.push_back(known.at(static_cast<std::size_t>(value)));
                return words;
            });
    }

    /// For an option with a syntax of its own.
    void add(OptionSpec spec, std::function<void(const Words&)> assign, std::function<Words()> show);
    const std::string& current_group() const { return group_; }

    /// Parses the given arguments into their fields, in the order in which the options were declared.
    void assign(const Arguments& arguments) const;
    /// Holds fields that were set in C++ to the same ranges.
    void check() const { assign(values()); }
    /// Every option that has a value.
    Arguments values() const;
    std::vector<OptionSpec> specs() const;

    static double parse(std::string_view name, std::string_view word, Range range, bool whole);
    static std::size_t position(std::string_view name, std::string_view word, const Words& choices);

private:
    struct Option {
        OptionSpec spec;
        std::function<void(const Words&)> assign;
        std::function<Words()> show;
    };
    std::vector<Option> options_;
    std::string group_;
};

/// Refuses options that are out of range, given a `bind_options(OptionSet&, Options&)`.
template <class Options>
void validate(Options options) {
    OptionSet set;
    bind_options(set, options);
    set.check();
}

}  // namespace setsift
