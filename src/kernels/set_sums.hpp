#pragma once
#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

namespace setsift::kernels {

/// out[set] = the sum of its members' values, or with `divide`, out[set] over that sum.
void sum_by_set(std::span<const Lanes> values, const SetIndex& sets, bool divide, std::span<Lanes> out);

/// GSA's restandardised maxmean. The catalogue holds each of `genes` as often as `popularity` says.
void maxmean_by_set(std::span<const Lanes> t, Members genes, Members popularity, const SetIndex& sets,
                    std::span<Lanes> out);

}  // namespace setsift::kernels
