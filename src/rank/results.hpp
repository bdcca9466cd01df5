#pragma once
#include "data/catalogue.hpp"
#include "methods/method.hpp"

namespace setsift {

/// What describes a set's result besides its scores.
struct GeneFacts {
    std::span<const std::string> names;
    NumberSpan effects;  ///< Empty if genes have no direction.
};

/// Ranks the sets, adjusts their p-values and names the genes that drive them.
MethodResult describe_scores(std::string method, const Scores& scores, const MatchedSets& sets, const GeneFacts& genes);

void record_sets(const MatchedSets& sets, RankResult& result);

/// results.tsv
Table results_table(std::span<const MethodResult> methods);

}  // namespace setsift
