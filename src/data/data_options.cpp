#include "data/data_options.hpp"

#include "data/recipe.hpp"
#include "data/scale.hpp"

namespace setsift {

void bind_naming(OptionSet& set, DataOptions& options) {
    set.group("Values and gene names");
    set.choice("multi-gene", options.multi_gene, {"drop", "first", "all"},
               "What becomes of a row that names several genes (A /// B)");
    set.flag("ignore-case", options.ignore_case,
             "Match gene names by their letters alone, such as mouse Actb to human ACTB");
}

void bind_options(OptionSet& set, DataOptions& options) {
    set.group("Values and gene names");
    set.choice("scale", options.scale, scale_names,
               "linear takes log2; counts are filtered, normalised by TMM and logged; auto decides, and says so");
    set.choice("collapse", options.collapse, collapse_names,
               "How several rows of a gene become one; auto is sum for counts, and otherwise max");
    set.number("max-missing", options.max_missing, {0, 1},
               "Leave out genes with a larger share of missing values; fill the others with their mean");
    bind_naming(set, options);
}

void bind_options(OptionSet& set, SetLimits& limits) {
    set.group("Sets");
    set.number("min-size", limits.min_size, {1, 1e9}, "Leave out sets with fewer measured members");
    set.number("max-size", limits.max_size, {1, 1e9}, "Leave out sets with more measured members");
}

void bind_classes(OptionSet& set, DesignOptions& options) {
    set.group("Design");
    set.text("outcome", options.outcome, "COLUMN", "The column to test. Default: class, or the only other column");
    set.text("case", options.case_class, "CLASS",
             "Effects are this class minus the reference. Alone, among several classes: against the rest");
    set.text("reference", options.reference_class, "CLASS",
             "Default: the class named like a control, or else the first in byte order");
}

void bind_options(OptionSet& set, DesignOptions& options) {
    bind_classes(set, options);
    set.choice("outcome-type", options.outcome_type, {"auto", "classes", "continuous"},
               "Needed when a few numbers could be classes or doses");
    set.texts("covariate", options.covariates, "COLUMN",
              "Adjust for this column; COLUMN:number or COLUMN:category fixes its type. May be repeated");
    set.text("block", options.block, "COLUMN", "Pairs or batches: labels are permuted within them");
}

void bind_seed(OptionSet& set, std::uint64_t& seed) {
    set.group("Running");
    set.number("seed", seed, {0, 1e15}, "The same input and seed give the same bytes");
}

}  // namespace setsift
