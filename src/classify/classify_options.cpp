#include "classify/classify_options.hpp"

namespace setsift {
namespace {

void bind_group(OptionSet& set, std::string& group) {
    set.group("Cross-validation");
    set.text("group", group, "COLUMN", "Samples with the same value, such as a patient's, stay in one fold");
}

void bind_folds(OptionSet& set, std::size_t& folds) {
    set.group("Cross-validation");
    set.number("folds", folds, {2, 1e6}, "Stratified folds");
}

}  // namespace

void bind_options(OptionSet& set, PipelineOptions& options) {
    bind_classes(set, options.design);
    set.group("Model");
    set.text("method", options.method, "NAME", "Ranks the sets: any one method of rank");
    const auto assign_top = [&options](const OptionSet::Words& words) {
        options.top = words[0] == "auto"
                          ? std::nullopt
                          : std::optional(static_cast<std::size_t>(OptionSet::parse("top", words[0], {1, 1e9}, true)));
    };
    set.add({"top", "How many of the best sets become features; auto chooses by inner cross-validation",
             set.current_group(), OptionSpec::Kind::single, "N|auto"},
            assign_top, [&options] { return OptionSet::Words{options.top ? std::to_string(*options.top) : "auto"}; });
    set.text("set-ranks", options.set_ranks, "RANKS", "In place of --top: any ranks, such as 3,5:8 or last-9:last");
    set.choice("aggregate", options.aggregate, aggregate_names,
               "How a set's genes become a feature; none keeps them all");
    set.choice("learner", options.learner, learner_names, "At WEKA's defaults");
    bind_group(set, options.group);
    bind_options(set, options.tests);
    bind_seed(set, options.seed);
    bind_options(set, options.limits);
    bind_options(set, options.data);
}

void bind_options(OptionSet& set, ClassifyOptions& options) {
    bind_options(set, options.pipeline);
    bind_folds(set, options.folds);
    set.text("fold-column", options.fold_column, "COLUMN", "In place of --folds: each sample's fold");
    set.number("repeats", options.repeats, {1, 1e4}, "Of the whole cross-validation, with new folds");
}

void bind_options(OptionSet& set, PredictOptions& options) {
    set.group("Values and gene names");
    set.number("max-missing", options.max_missing, {0, 1},
               "Refuse a sample that lacks a larger share of the model's genes");
    set.flag("ignore-case", options.ignore_case, "Match gene names by their letters alone");
}

void bind_options(OptionSet& set, CompareOptions& options) {
    set.group("Design");
    set.text("outcome", options.outcome, "COLUMN",
             "The column of classes in every sheet. Default: class, or the only other column");
    bind_methods(set, options.methods);
    bind_options(set, options.tests);
    bind_folds(set, options.folds);
    bind_group(set, options.group);
    bind_seed(set, options.seed);
    bind_options(set, options.limits);
    bind_options(set, options.data);
}

std::vector<MethodRun> pipeline_method(const PipelineOptions& options, bool has_sets) {
    const bool own_top = options.top != PipelineOptions().top;
    if (own_top && !options.set_ranks.empty()) refuse("give --top or --set-ranks, not both");
    if (!has_sets && (own_top || !options.set_ranks.empty()))
        refuse("--top and --set-ranks choose among sets, so they need --sets");
    Log unread;
    std::vector<MethodRun> methods = choose_methods({&options.method, 1}, options.tests, nullptr, unread);
    if (methods.size() > 1) refuse("--method must name one method here; setsift compare tries several");
    return methods;
}

}  // namespace setsift
