#pragma once
#include "data/data_options.hpp"
#include "data/recipe.hpp"
#include "setsift/lists.hpp"

namespace setsift {

inline void bind_options(OptionSet& set, PrerankOptions& options) {
    set.group("Tests");
    set.text("rank-by", options.rank_by, "COLUMN",
             "Default: limma's t, DESeq2's stat, edgeR's signed root of F or LR, or else signed -log10 p");
    set.number("gsea-weight", options.weight, {0, 4},
               "The power of a gene's score in the running sum; 0 is the classic statistic");
    bind_seed(set, options.seed);
    bind_options(set, options.limits);
    bind_naming(set, options.data);
    set.choice("collapse", options.data.collapse, collapse_names, "How several scores of a gene become one");
}

inline void bind_options(OptionSet& set, OraOptions& options) {
    bind_options(set, options.limits);
    bind_naming(set, options.data);
}

}  // namespace setsift
