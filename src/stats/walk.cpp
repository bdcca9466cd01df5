#include "stats/walk.hpp"

#include <cmath>

#include "kernels/sort.hpp"

namespace setsift {

Walk walk_set(Members positions, NumberSpan steps) {
    const double total = sum_over(positions, steps);
    if (total == 0) return {.before_trough = positions.size()};
    const double per_miss = 1 / real(std::max<std::size_t>(steps.size() - positions.size(), 1));
    Walk walk;
    double height = 0;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const double misses = real(positions[i] - i) * per_miss;
        if (height - misses < walk.trough) {
            walk.trough = height - misses;
            walk.before_trough = i;
        }
        height += steps[positions[i]] / total;
        if (height - misses > walk.peak) {
            walk.peak = height - misses;
            walk.through_peak = i + 1;
        }
    }
    return walk;
}

RankedList::RankedList(NumberSpan scores, double weight) : genes_(kernels::sorted_order(scores, true)) {
    for (const std::uint32_t gene : genes_)
        steps_.push_back(weight == 1 ? std::abs(scores[gene]) : std::pow(std::abs(scores[gene]), weight));
}

Indices RankedList::leading_edge(Members positions, const Walk& walk, bool positive) const {
    Indices edge = pick(genes_, positive ? positions.first(walk.through_peak) : positions.subspan(walk.before_trough));
    if (!positive) std::ranges::reverse(edge);
    return edge;
}

}  // namespace setsift
