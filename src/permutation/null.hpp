#pragma once
#include "kernels/tally.hpp"
#include "permutation/statistic.hpp"

namespace setsift {

/// The permutation distribution of one statistic for each set, summarised.
struct Null {
    /// A statistic, signed so that larger is more extreme, and the number of its labelling.
    using Draw = std::pair<float, std::uint32_t>;
    /// A set that this many draws reach has a p-value that needs no estimate of the tail.
    static constexpr std::size_t well_counted = 10;

    std::size_t draws = 0;
    bool enumerated = false;
    Tail tail = Tail::upper;
    std::vector<float> observed;  ///< By the same code as the draws, so that ties compare alike.
    std::vector<Tally> tallies;
    std::vector<Lanes> kept;  ///< If asked for: [panel][set], for as many of the first batches as fit.
    std::size_t kept_batches = 0;
    /// If asked for: the most extreme draws, falling, of each set that is not well counted.
    std::vector<std::vector<Draw>> extremes;

    /// Whether the tail that matters is the upper one.
    bool looks_up(std::size_t set) const { return tail == Tail::upper || observed[set] >= 0; }
    /// The draws that are at least as extreme.
    std::size_t reached(std::size_t set) const;
    /// (b + 1)/(B + 1), or the plain fraction when every labelling was used.
    double p_value(std::size_t set) const;
    /// The p-value for a chance of reaching the observed statistic.
    double p_for_chance(std::size_t set, double chance) const;
    /// (observed - null mean) / null standard deviation; its magnitude, unless the tail is the upper one.
    double z(std::size_t set) const;
};

}  // namespace setsift
