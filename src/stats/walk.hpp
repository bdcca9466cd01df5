#pragma once
#include "stats/summary.hpp"
#include "support/set_index.hpp"

namespace setsift {

/// The extremes of the running sum of Subramanian et al. (2005) for one set.
struct Walk {
    double peak = 0;
    double trough = 0;
    std::size_t through_peak = 0;   ///< The members up to and including the first peak.
    std::size_t before_trough = 0;  ///< The members before the first trough.
};

/// `positions` rise. A member steps up in proportion to `steps[position]`; if those are all 0, the walk stays at 0.
Walk walk_set(Members positions, NumberSpan steps);

/// Genes ranked by falling score. Equal scores keep their order.
class RankedList {
public:
    /// A member's step is |score|^weight.
    RankedList(NumberSpan scores, double weight);

    const Indices& genes() const { return genes_; }
    /// By position.
    const Numbers& steps() const { return steps_; }

    /// The members on the far side of the extreme, strongest first.
    Indices leading_edge(Members positions, const Walk& walk, bool positive) const;

private:
    Indices genes_;
    Numbers steps_;
};

}  // namespace setsift
