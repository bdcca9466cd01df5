#pragma once
#include "data/data_options.hpp"
#include "setsift/score.hpp"

namespace setsift {

inline constexpr std::string_view score_method_names[] = {"mean", "svd", "zscore", "plage", "ssgsea", "gsva"};

inline void bind_options(OptionSet& set, ScoreOptions& options) {
    set.group("Scores");
    set.choice("method", options.method, score_method_names, "How a set's genes become one value");
    bind_options(set, options.limits);
    bind_options(set, options.data);
}

}  // namespace setsift
