// Included once for each instruction set, hence the toggling guard.
#if defined(SETSIFT_WALK_SORT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SETSIFT_WALK_SORT_INL
#undef SETSIFT_WALK_SORT_INL
#else
#define SETSIFT_WALK_SORT_INL
#endif

#include "kernels/network.hpp"
#include "kernels/simd-inl.hpp"
#include "support/set_index.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

// Positions and scores are monotone in each other, so sorting each on its own keeps them paired. The sort is a network
// of minima and maxima, the same in every lane: Batcher's, over blocks of eight rows that are merged in registers.
inline constexpr std::size_t block = 8;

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

/// One set's members in each lane, in the order of its walk.
class SortedMembers {
public:
    /// Fills the lanes from `at` of `scratch`. Without `scores`, every step is 1.
    HWY_INLINE SortedMembers(std::span<const Lanes> positions, std::span<const Lanes> scores, Members members,
                             std::vector<Lanes>& scratch, std::size_t at)
        : at_(at), weighted_(!scores.empty()) {
        const std::size_t blocks = pieces_of(members.size(), block);
        if (scratch.size() < 2 * blocks * block) scratch.resize(2 * blocks * block);
        Lanes* const sorted_positions = scratch.data();
        Lanes* const keys = sorted_positions + blocks * block;
        const bool weighted = weighted_;
        for (std::size_t first = 0; first < members.size(); first += block) {
            gather_block<false>(positions.data(), members, first, sorted_positions, at);
            if (weighted) gather_block<true>(scores.data(), members, first, keys, at);
        }
        for (std::size_t run = 1; run < blocks; run *= 2) {
            merge_runs(run, blocks, [&](std::size_t a, std::size_t b) HWY_ATTR {
                merge_blocks(sorted_positions + a * block, sorted_positions + b * block, at);
                if (weighted) merge_blocks(keys + a * block, keys + b * block, at);
            });
        }
        positions_ = sorted_positions;
        keys_ = keys;
    }

    HWY_INLINE F32 position(std::size_t i) const { return load(positions_[i], at_); }
    HWY_INLINE F32 step(std::size_t i) const { return weighted_ ? magnitude(load_key(keys_[i], at_)) : all(1.0F); }
    HWY_INLINE F32 score(std::size_t i) const { return hn::Or(step(i), hn::AndNot(load(keys_[i], at_), all(-0.0F))); }

private:
    const Lanes* positions_;
    const Lanes* keys_;
    std::size_t at_;
    bool weighted_;
};

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
