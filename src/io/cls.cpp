#include <algorithm>

#include "io/formats.hpp"
#include "io/limits.hpp"
#include "io/matrix_body.hpp"
#include "support/order.hpp"

namespace setsift {
namespace {

Row words_of(std::string_view line) {
    return words_between(line, "\t\"");
}

/// The words of the next line that has any; none at the end.
Row next_words(TextFile& file) {
    while (const auto line = file.next()) {
        if (Row words = words_of(*line); !words.empty()) return words;
    }
    return {};
}

bool is_numeric_header(const Row& words) {
    return lower(join(words, "")) == "#numeric";
}

Row names_after_hash(TextFile& file, const Row& words) {
    if (words.empty() || !words[0].starts_with('#')) file.refuse_line("expected a line of names that starts with #");
    return split(join(words, " ").substr(1), " ");
}

SampleSheet parse_numeric_cls(TextFile& file) {
    SampleSheet sheet{.by_position = true, .numeric = true, .source = file.name()};
    for (Row words = next_words(file); !words.empty(); words = next_words(file)) {
        const std::string name = join(names_after_hash(file, words), " ");
        sheet.columns.push_back({name, next_words(file)});
        if (sheet.columns.back().values.size() != sheet.columns[0].values.size()) {
            file.refuse_line("{} has {} values, but {} has {}", quote(name), sheet.columns.back().values.size(),
                             quote(sheet.columns[0].name), sheet.columns[0].values.size());
        }
    }
    if (sheet.columns.empty()) refuse("{}: the numeric CLS holds no values", file.name());
    return sheet;
}

/// The label that stands for each name. GSEA gives the first name to the label that appears first.
Row labels_of_names(TextFile& file, const Row& names, const Row& by_appearance) {
    if (std::ranges::is_permutation(names, by_appearance)) {
        if (names != by_appearance) {
            warn(file.log(),
                 "{}: the labels were read as the class names that they spell. GSEA would read them the other "
                 "way, and call the first sample {}",
                 file.name(), quote(names[0]));
        }
        return names;
    }
    for (const std::string& label : by_appearance) {
        if (!all_digits(label) && std::ranges::count(names, label) > 0) {
            file.refuse_line("the labels {} are only partly the class names {}; correct the spelling",
                             examples(by_appearance), examples(names));
        }
    }
    const ClsOrder order = file.options().cls_order;
    Row chosen = by_appearance;
    if (std::ranges::all_of(by_appearance, all_digits)) {
        const Row by_index =
            pick(by_appearance, order_by(names.size(), [&](std::size_t i) { return to_number(by_appearance[i]); }));
        if (by_index != by_appearance && order == ClsOrder::automatic) {
            file.refuse_line(
                "the codes are ambiguous: {} is the first to appear, as GSEA reads it, or the lowest code, {}. "
                "Give --cls-order appearance for {} = {}, or --cls-order index for {} = {}",
                quote(names[0]), by_index[0], by_appearance[0], names[0], by_index[0], names[0]);
        }
        if (order == ClsOrder::index) chosen = by_index;
    }
    Row pairs;
    for (std::size_t i = 0; i < names.size(); ++i) pairs.push_back(fmt::format("{} = {}", chosen[i], names[i]));
    note(file.log(), "{}: read the labels as {}", file.name(), join(pairs, ", "));
    return chosen;
}

}  // namespace

bool is_cls(TextFile& file) {
    while (file.peek() && words_of(*file.peek()).empty()) file.next();
    const Row words = words_of(file.peek().value_or(""));
    return is_numeric_header(words) || (words.size() == 3 && std::ranges::all_of(words, all_digits) && words[2] == "1");
}

SampleSheet parse_cls(TextFile& file) {
    const Row counts = next_words(file);
    if (is_numeric_header(counts)) return parse_numeric_cls(file);
    const std::size_t samples = declared_count(file, counts[0], "samples", limits::matrix_columns);
    const std::size_t classes = declared_count(file, counts[1], "classes", 1000);
    const Row names = names_after_hash(file, next_words(file));
    if (names.size() != classes || sorted_distinct(names).size() != classes) {
        file.refuse_line("the CLS declares {} classes but names {}; a name cannot repeat or hold a space", classes,
                         examples(names));
    }
    Row labels;
    for (Row words = next_words(file); !words.empty() && labels.size() <= samples; words = next_words(file)) {
        labels.insert(labels.end(), words.begin(), words.end());
    }
    if (labels.size() != samples)
        file.refuse_line("the CLS declares {} samples but holds {} labels", samples, labels.size());
    Row by_appearance;
    for (const std::string& label : labels) {
        if (by_appearance.size() <= classes && std::ranges::count(by_appearance, label) == 0)
            by_appearance.push_back(label);
    }
    if (by_appearance.size() != classes) {
        file.refuse_line("the CLS declares {} classes but its labels are {}", classes, examples(by_appearance));
    }
    const Row meanings = labels_of_names(file, names, by_appearance);
    for (std::string& label : labels)
        label = names[static_cast<std::size_t>(std::ranges::find(meanings, label) - meanings.begin())];
    return {.columns = {{"class", std::move(labels)}}, .by_position = true, .source = file.name()};
}

}  // namespace setsift
