#pragma once
#include "kernels/lanes.hpp"
#include "support/order.hpp"

namespace setsift::kernels {

enum class Ties {
    centred_mean,  ///< 2 * (mean rank, rising) - (N + 1), which is a whole number.
    row_order,     ///< Position from 0, highest key first; equal keys keep their order.
};

struct RankScratch {
    std::vector<float> keys;
    Indices buckets;
    Indices starts;
    Indices slots;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> crowded;  ///< The start and size of each large bucket.
    std::vector<float> grouped;
    std::vector<float> ranks;
};

/// Ranks finite `keys` within each lane. `ranks` may be `keys`.
void rank_lanes(std::span<const Lanes> keys, Ties ties, RankScratch& scratch, std::span<Lanes> ranks);

}  // namespace setsift::kernels
