#pragma once
#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

namespace setsift::kernels {

/// A walk's peak must exceed its trough by this much to make the score positive.
inline constexpr float peak_margin = 1e-6F;

enum class WalkScore {
    extreme,           ///< GSEA: the peak or the trough, whichever is further from 0.
    peak_plus_trough,  ///< GSVA.
    peak,
    trough,
};

/// The running-sum score of each set in each lane. `positions` count from 0, and `scores` must not rise with them.
/// A member's step is its |score|, or 1 if `scores` is empty. A set whose steps are all 0 scores 0.
void enrichment_by_set(std::span<const Lanes> positions, std::span<const Lanes> scores, std::size_t genes,
                       const SetIndex& sets, WalkScore kind, std::vector<Lanes>& scratch, std::span<Lanes> out);

}  // namespace setsift::kernels
