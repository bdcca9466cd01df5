#include "methods/method.hpp"

#include <cmath>

namespace setsift {

Indices carrying_half(Members members, NumberSpan evidence, double sign) {
    double total = 0;
    for (const std::uint32_t gene : members) total += std::max(0.0, sign * evidence[gene]);
    Indices drivers;
    for (double held = 0; 2 * held < total; held += sign * evidence[drivers.back()]) {
        drivers.push_back(members[sign > 0 ? drivers.size() : members.size() - 1 - drivers.size()]);
    }
    return drivers;
}

Scores permutation_scores(const Null& null, Tail tail) {
    Scores scores{.draws = null.draws, .enumerated = null.enumerated};
    for (std::uint32_t set = 0; set < null.tallies.size(); ++set) {
        const Tally& tally = null.tallies[set];
        const bool upper = tail == Tail::upper;
        scores.p_value.push_back(upper ? null.upper_p(set)
                                       : std::min(1.0, 2 * std::min(null.upper_p(set), null.lower_p(set))));
        scores.z.push_back(upper ? null.z(set) : std::abs(null.z(set)));
        if (tally.at_least == 0 || (!upper && tally.at_most == 0)) scores.unreached.push_back(set);
    }
    return scores;
}

}  // namespace setsift
