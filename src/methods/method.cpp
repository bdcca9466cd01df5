#include "methods/method.hpp"

namespace setsift {

Indices carrying_half(Members members, NumberSpan evidence, double sign) {
    double total = 0;
    for (const std::uint32_t gene : members) total += std::max(0.0, sign * evidence[gene]);
    Indices drivers;
    drivers.reserve(members.size() / 2 + 1);
    for (double held = 0; 2 * held < total; held += sign * evidence[drivers.back()]) {
        drivers.push_back(members[sign > 0 ? drivers.size() : members.size() - 1 - drivers.size()]);
    }
    return drivers;
}

Null Method::redraw(const SetIndex& sets, std::size_t permutations) const {
    const NullRequest more{request().statistic, permutations, false, input_.wants_tail()};
    return std::move(PermutationEngine(problem_, sets, input_.seed, input_.runner).run({&more, 1})[0]);
}

Scores permutation_scores(const Null& null) {
    Scores scores{.draws = null.draws, .enumerated = null.enumerated};
    for (std::uint32_t set = 0; set < null.tallies.size(); ++set) {
        scores.p_value.push_back(null.p_value(set));
        scores.z.push_back(null.z(set));
        if (null.reached(set) == 0) scores.unreached.push_back(set);
    }
    return scores;
}

}  // namespace setsift
