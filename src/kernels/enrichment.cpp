#include "kernels/enrichment.hpp"

#include <algorithm>

#include "kernels/network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/enrichment.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

// Positions and scores are monotone in each other, so sorting each on its own keeps them paired. The sort is a network
// of minima and maxima, the same in every lane: Batcher's, over blocks of eight rows that are merged in registers.
constexpr std::size_t block = 8;

HWY_INLINE I32 load_key(const Lanes& lanes, std::size_t at) {
    return hn::BitCast(i32, load(lanes, at));
}
HWY_INLINE void store_key(I32 key, Lanes& lanes, std::size_t at) {
    store(hn::BitCast(f32, key), lanes, at);
}

struct Network {
    std::array<std::array<std::uint8_t, 2>, 32> pairs{};
    std::size_t size = 0;
};

constexpr Network network(std::size_t first_run, std::size_t count) {
    Network result;
    for (std::size_t run = first_run; run < count; run *= 2) {
        merge_runs(run, count, [&](std::size_t a, std::size_t b) {
            result.pairs[result.size++] = {static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
        });
    }
    return result;
}

template <std::size_t first_run, std::size_t count>
HWY_INLINE void sort_registers(I32 (&keys)[count]) {
    static constexpr Network steps = network(first_run, count);
#pragma GCC unroll 32
    for (std::size_t step = 0; step < steps.size; ++step) {
        const I32 a = keys[steps.pairs[step][0]];
        const I32 b = keys[steps.pairs[step][1]];
        keys[steps.pairs[step][0]] = hn::Min(a, b);
        keys[steps.pairs[step][1]] = hn::Max(a, b);
    }
}

HWY_INLINE void merge_blocks(Lanes* low, Lanes* high, std::size_t at) {
    I32 keys[2 * block];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 2 * block; ++i) keys[i] = load_key(i < block ? low[i] : high[i - block], at);
    sort_registers<block>(keys);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < 2 * block; ++i) store_key(keys[i], i < block ? low[i] : high[i - block], at);
}

/// Integers that rise as the score falls. `magnitude` undoes it.
HWY_INLINE I32 falling_key(I32 bits) {
    return hn::Xor(hn::Not(bits), hn::And(hn::BroadcastSignBit(bits), hn::Set(i32, INT32_MAX)));
}
HWY_INLINE F32 magnitude(I32 key) {
    return hn::BitCast(f32, hn::Xor(key, hn::BroadcastSignBit(key)));
}

template <bool are_scores>
HWY_INLINE void gather_block(const Lanes* values, Members members, std::size_t first, Lanes* out, std::size_t at) {
    I32 keys[block];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block; ++i) {
        const bool present = first + i < members.size();
        const I32 bits = load_key(values[members[present ? first + i : first]], at);
        keys[i] = hn::Max(are_scores ? falling_key(bits) : bits, hn::Set(i32, present ? INT32_MIN : INT32_MAX));
    }
    sort_registers<1>(keys);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block; ++i) store_key(keys[i], out[first + i], at);
}

void enrichment_by_set(std::span<const Lanes> positions, std::span<const Lanes> scores, std::size_t genes,
                       const SetIndex& sets, WalkScore kind, std::vector<Lanes>& scratch, std::span<Lanes> out) {
    const bool weighted = !scores.empty();
    const F32 zero = all(0.0F);
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const Members members = sets[set];
        const std::size_t blocks = pieces_of(members.size(), block);
        if (scratch.size() < 2 * blocks * block) scratch.resize(2 * blocks * block);
        Lanes* sorted_positions = scratch.data();
        Lanes* sorted_scores = sorted_positions + blocks * block;
        const F32 per_miss = all(1 / static_cast<float>(std::max<std::size_t>(genes - members.size(), 1)));
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            for (std::size_t first = 0; first < members.size(); first += block) {
                gather_block<false>(positions.data(), members, first, sorted_positions, at);
                if (weighted) gather_block<true>(scores.data(), members, first, sorted_scores, at);
            }
            for (std::size_t run = 1; run < blocks; run *= 2) {
                merge_runs(run, blocks, [&](std::size_t a, std::size_t b) HWY_ATTR {
                    merge_blocks(sorted_positions + a * block, sorted_positions + b * block, at);
                    if (weighted) merge_blocks(sorted_scores + a * block, sorted_scores + b * block, at);
                });
            }

            const auto step = [&](std::size_t i)
                                  HWY_ATTR { return weighted ? magnitude(load_key(sorted_scores[i], at)) : all(1.0F); };
            F32 total = members.size() % 2 == 1 ? step(members.size() / 2) : zero;
            for (std::size_t i = 0; i < members.size() / 2; ++i) total += step(i) + step(members.size() - 1 - i);
            const F32 per_total = all(1.0F) / hn::Max(total, all(1e-30F));
            F32 hits = zero;
            F32 height = zero;
            F32 peak = zero;
            F32 trough = zero;
            F32 index = zero;
            for (std::size_t i = 0; i < members.size(); ++i, index += all(1.0F)) {
                const F32 misses = (load(sorted_positions[i], at) - index) * per_miss;
                trough = hn::Min(trough, height - misses);
                hits += step(i);
                height = hits * per_total;
                peak = hn::Max(peak, height - misses);
            }
            const F32 extreme = hn::IfThenElse(peak + trough > all(peak_margin), peak, trough);
            const F32 sum = (kind == WalkScore::trough ? zero : peak) + (kind == WalkScore::peak ? zero : trough);
            store(hn::IfThenElseZero(total > zero, kind == WalkScore::extreme ? extreme : sum), out[set], at);
        }
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(enrichment_by_set);
void enrichment_by_set(std::span<const Lanes> positions, std::span<const Lanes> scores, std::size_t genes,
                       const SetIndex& sets, WalkScore kind, std::vector<Lanes>& scratch, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(enrichment_by_set)(positions, scores, genes, sets, kind, scratch, out);
}

}  // namespace setsift::kernels
#endif
