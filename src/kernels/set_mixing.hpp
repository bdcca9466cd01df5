#pragma once
#include <vector>

#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

// A Markov chain on the gene sets of one size whose walk peaks above a bound, with a set in each lane.
//
// A witness t is drawn among the C(S) positions at which set S is above the bound. Swaps that keep it above the bound
// at t cost O(1) each, and are reversible. A block of them is accepted with probability min(1, C(S) / C(S')), which
// makes the chain uniform over all such sets.
namespace setsift::kernels {

struct RandomSets {
    std::vector<Lanes> positions;  ///< Of the members, rising.
    std::vector<Lanes> scores;     ///< Theirs. A step is a score's magnitude.
    Lanes shortfall;  ///< 1 - peak, which keeps its digits where one heavy member lifts the peak to nearly 1.
    Lanes trough;
};

struct MixingScratch {
    RandomSets trial;
    std::vector<Lanes> sorting;
    Indices every_member;
    std::vector<std::uint16_t> taken;  ///< For each position, a bit for each lane that holds it. All 0 between calls.
};

/// The state of a xoshiro128+ generator (Blackman and Vigna 2021) in each lane.
using LaneSeeds = std::array<LanesOf<std::int32_t>, 4>;

/// Puts the members in order, and finds the shortfall and the trough. `scores` fall, by position.
void measure_sets(std::span<const float> scores, RandomSets& sets, MixingScratch& scratch);

/// Runs a block of swaps for each of `blocks`, which list the members to swap. Shortfalls stay below `bound`.
void mix_sets(std::span<const float> scores, float bound, const SetIndex& blocks, const LaneSeeds& seeds,
              RandomSets& sets, MixingScratch& scratch);

}  // namespace setsift::kernels
