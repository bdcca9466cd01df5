#pragma once
#include "data/data_options.hpp"
#include "methods/table.hpp"

namespace setsift {

inline void bind_methods(OptionSet& set, std::vector<std::string>& methods) {
    std::vector<std::string> names;
    for (const MethodInfo* method : method_table()) names.emplace_back(method->name);
    set.group("Tests");
    set.texts("method", methods, "NAME,...",
              fmt::format("Some of {}; or all, for the seven of Hua et al.", join(names, ", ")));
}

inline void bind_options(OptionSet& set, RankOptions& options) {
    bind_options(set, options.design);
    bind_methods(set, options.methods);
    bind_options(set, options.tests);
    set.choice("tail", options.tests.tail, {"auto", "fit", "splitting", "none"},
               "Estimates p_tail below the permutation floor; auto splits where that is cheap, and fits otherwise");
    set.number("stability", options.stability, {0, 1e4},
               "Rank again in this many half-samples, to show how well the list would repeat");
    bind_seed(set, options.seed);
    bind_options(set, options.limits);
    bind_options(set, options.data);
}

}  // namespace setsift
