#pragma once
#include "data/study.hpp"
#include "rank/ranking.hpp"

namespace setsift {

/// Ranks the sets again in `count` half-samples, and adds `top10_share`, `rank_low` and `rank_high` to each method's
/// details. An estimate varies between half-samples about as much as it would between whole new studies.
void add_stability(const Study& study, const Design& design, std::span<const MethodRun> methods, std::size_t count,
                   std::uint64_t seed, const Runner& runner, std::span<Scores> scores);

}  // namespace setsift
