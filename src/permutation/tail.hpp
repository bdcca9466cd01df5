#pragma once
#include "permutation/null.hpp"
#include "permutation/scorer.hpp"

// Two estimates of the chance that a labelling reaches a set's observed statistic, when few draws or none did.
// Both start from `Null::extremes`.
namespace setsift {

/// Extends the most extreme draws along the statistic's `growth`. It costs nothing, but is rough far from the draws.
class TailFit {
public:
    TailFit(const PermutedStatistic& statistic, const Design& design, const Null& null);

    double chance(std::size_t set) const;

private:
    double sides() const { return null_.tail == Tail::upper ? 2 : 1; }

    const PermutedStatistic& statistic_;
    const Null& null_;
    double df_;
    double least_chance_;
    Numbers expected_;  ///< The growth at each of the extreme ranks.
};

/// Multilevel splitting: the 64 most extreme labellings are mixed by swaps that keep them above a bound, and the bound
/// rises to their median until it reaches the observed statistic. Nothing if that is beyond 1e-13.
/// `null` came from `seed`, and `members` are those of its set `set`.
std::optional<double> chance_by_splitting(const Problem& problem, const PermutedStatistic& statistic, Members members,
                                          const Null& null, std::size_t set, std::uint64_t seed, Scorer& scorer,
                                          const Runner& runner);

}  // namespace setsift
