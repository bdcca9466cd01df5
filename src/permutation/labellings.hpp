#pragma once
#include "data/design.hpp"

namespace setsift {

/// The number of distinct ways to rearrange the design within its strata; infinite if it overflows.
double count_labellings(const Design& design);

/// Rearrangements of a design's rows within its strata: all of them if there are at most `wanted`, or else uniform
/// draws, of which draw i depends on the seed and i alone.
class Labellings {
public:
    Labellings(const Design& design, std::size_t wanted, std::uint64_t seed);

    std::size_t size() const { return size_; }
    bool enumerated() const { return enumerated_; }

    /// Sample i gets the design's row `rows[i]`.
    void arrangement(std::size_t index, Indices& rows) const;
    /// Batch `number`, of `arrangements.size()` labellings. Past the end, the last one repeats.
    void batch(std::size_t number, std::span<Indices> arrangements) const;

private:
    void unrank(std::uint64_t index, Indices& rows) const;

    const SetIndex& strata_;
    std::size_t samples_;
    std::uint64_t seed_;
    bool enumerated_;
    std::size_t size_;
    std::vector<std::vector<Indices>> kinds_;  ///< For each stratum, its samples grouped by equal rows of the design.
};

}  // namespace setsift
