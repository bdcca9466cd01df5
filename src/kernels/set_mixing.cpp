#include "kernels/set_mixing.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/set_mixing.cpp"
#include <hwy/foreach_target.h>

#include "kernels/walk_sort-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

using Integers = LanesOf<std::int32_t>;

HWY_INLINE Integers as_integers(F32 whole) {
    Integers lanes;
    hn::Store(hn::ConvertTo(i32, whole), i32, lanes.data());
    return lanes;
}

class LaneRandom {
public:
    HWY_INLINE LaneRandom(const LaneSeeds& seeds, std::size_t at) {
        for (std::size_t i = 0; i < seeds.size(); ++i)
            state_[i] = hn::BitCast(u32, hn::Load(i32, seeds[i].data() + at));
    }

    /// On [0, 1).
    HWY_INLINE F32 uniform() {
        const auto bits = hn::ShiftRight<8>(state_[0] + state_[3]);
        const auto shifted = hn::ShiftLeft<9>(state_[1]);
        state_[2] ^= state_[0];
        state_[3] ^= state_[1];
        state_[1] ^= state_[2];
        state_[0] ^= state_[3];
        state_[2] ^= shifted;
        state_[3] = hn::Or(hn::ShiftLeft<11>(state_[3]), hn::ShiftRight<21>(state_[3]));
        return hn::ConvertTo(f32, hn::BitCast(i32, bits)) * all(0x1p-24F);
    }
    /// A whole number below `count`, which is at least 1.
    HWY_INLINE F32 below(F32 count) { return hn::Min(hn::Floor(uniform() * count), count - all(1.0F)); }

private:
    static constexpr hn::RebindToUnsigned<decltype(i32)> u32{};
    hn::Vec<decltype(u32)> state_[4];
};

struct Walk {
    F32 shortfall;
    F32 trough;
    F32 above;  // The number of positions at which it is above the bound.
    // About the witness, which is one of those.
    F32 head;    // The positions up to and including it.
    F32 missed;  // Those of them that are not members.
    F32 hits;    // The steps of the members among them,
    F32 rest;    // and of the others.
};

/// Goes from the last member to the first. The witness is number `which` of the positions above the bound.
/// Heights are counted down from 1, in misses.
HWY_INLINE Walk walk(const RandomSets& sets, float genes, float bound, F32 which, std::size_t at) {
    const std::size_t size = sets.positions.size();
    const F32 misses = all(std::max(genes - static_cast<float>(size), 1.0F));
    const F32 zero = all(0.0F);
    const F32 one = all(1.0F);
    F32 total = zero;
    for (const Lanes& score : sets.scores) total += hn::Abs(load(score, at));
    const F32 scale = misses / hn::Max(total, all(1e-30F));
    const F32 level = hn::IfThenElseZero(total > zero, all(bound) * misses);
    Walk result{misses, misses, zero, one, zero, zero, zero};
    F32 members = zero;
    F32 rest = zero;
    F32 next = all(genes);
    F32 index = all(static_cast<float>(size));
    for (std::size_t i = size; i-- > 0;) {
        const auto reached = result.above <= which;
        members = hn::IfThenElse(reached, index, members);
        index -= one;
        const F32 position = load(sets.positions[i], at);
        const F32 depth = rest * scale + (position - index);
        result.shortfall = hn::Min(result.shortfall, depth);
        result.head = hn::IfThenElse(reached, position + one + (which - result.above), result.head);
        result.rest = hn::IfThenElse(reached, rest, result.rest);
        result.above += hn::Min(hn::Max(hn::Ceil(level - depth), zero), next - position);
        const F32 step = hn::Abs(load(sets.scores[i], at));
        result.hits = hn::IfThenElse(reached, step, result.hits + step);
        rest += step;
        result.trough = hn::Max(result.trough, rest * scale + (position - index));
        next = position;
    }
    result.missed = result.head - members;
    result.shortfall = hn::IfThenElse(total > zero, result.shortfall / misses, one);
    result.trough = one - result.trough / misses;
    return result;
}

void sort_members(RandomSets& sets, MixingScratch& scratch, std::size_t at) {
    const SortedMembers sorted(sets.positions, sets.scores, scratch.every_member, scratch.sorting, at);
    for (std::size_t i = 0; i < sets.positions.size(); ++i) {
        store(sorted.position(i), sets.positions[i], at);
        store(sorted.score(i), sets.scores[i], at);
    }
}

/// Three swaps in four stay on the member's side of the witness, where they are often accepted. All are symmetric.
HWY_INLINE void swap_members(std::span<const float> scores, float bound, Members members, Walk state,
                             LaneRandom& random, RandomSets& sets, std::uint16_t* taken, std::size_t at) {
    const F32 genes = all(static_cast<float>(scores.size()));
    const F32 misses = all(static_cast<float>(std::max<std::size_t>(scores.size() - sets.positions.size(), 1)));
    const F32 level = all(bound) * misses;
    const F32 one = all(1.0F);
    const I32 lane_bits = hn::Set(i32, 1) << hn::Iota(i32, 0);
    for (const Lanes& positions : sets.positions) {
        const Integers own = as_integers(load(positions, at));
        for (std::size_t lane = 0; lane < f32_step; ++lane) taken[own[lane]] |= 1U << lane;
    }
    for (const std::uint32_t slot : members) {
        const F32 member = load(sets.positions[slot], at);
        const auto was_ahead = member < state.head;
        const auto anywhere = random.uniform() < all(0.25F);
        const F32 first = hn::IfThenZeroElse(hn::Or(anywhere, was_ahead), state.head);
        const F32 other =
            first + random.below(hn::IfThenElse(hn::AndNot(anywhere, was_ahead), state.head, genes) - first);
        const Integers from = as_integers(member);
        const Integers to = as_integers(other);
        Lanes drawn;
        Integers holders;
        for (std::size_t lane = 0; lane < f32_step; ++lane) {
            drawn[lane] = scores[to[lane]];
            holders[lane] = taken[to[lane]];
        }
        const auto is_ahead = other < state.head;
        const F32 old_score = load(sets.scores[slot], at);
        const F32 old_step = hn::Abs(old_score);
        const F32 step = hn::Abs(load(drawn, 0));
        // The old step goes first: if it dwarfed the others, the new one still counts.
        const F32 hits = hn::Max(state.hits - hn::IfThenElseZero(was_ahead, old_step), all(0.0F)) +
                         hn::IfThenElseZero(is_ahead, step);
        const F32 rest = hn::Max(state.rest - hn::IfThenZeroElse(was_ahead, old_step), all(0.0F)) +
                         hn::IfThenZeroElse(is_ahead, step);
        const F32 missed = state.missed + (hn::IfThenElseZero(was_ahead, one) - hn::IfThenElseZero(is_ahead, one));

        const auto is_free = hn::RebindMask(f32, hn::And(hn::Load(i32, holders.data()), lane_bits) == hn::Zero(i32));
        const auto accepted = hn::And(is_free, rest * misses < (level - missed) * (hits + rest));
        state.hits = hn::IfThenElse(accepted, hits, state.hits);
        state.rest = hn::IfThenElse(accepted, rest, state.rest);
        state.missed = hn::IfThenElse(accepted, missed, state.missed);
        store(hn::IfThenElse(accepted, other, member), sets.positions[slot], at);
        store(hn::IfThenElse(accepted, load(drawn, 0), old_score), sets.scores[slot], at);
        Integers flips;
        hn::Store(hn::IfThenElseZero(hn::RebindMask(i32, accepted), lane_bits), i32, flips.data());
        for (std::size_t lane = 0; lane < f32_step; ++lane) {
            taken[from[lane]] ^= flips[lane];
            taken[to[lane]] ^= flips[lane];
        }
    }
    for (const Lanes& positions : sets.positions) {
        const Integers own = as_integers(load(positions, at));
        for (std::size_t lane = 0; lane < f32_step; ++lane) taken[own[lane]] = 0;
    }
}

void mix_sets(std::span<const float> scores, float bound, const SetIndex& blocks, const LaneSeeds& seeds,
              RandomSets& sets, MixingScratch& scratch) {
    const std::size_t size = sets.positions.size();
    const auto genes = static_cast<float>(scores.size());
    if (scratch.every_member.size() != size) scratch.every_member = first_indices(size);
    scratch.taken.resize(scores.size());
    RandomSets& trial = scratch.trial;
    for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
        LaneRandom random(seeds, at);
        if (blocks.size() == 0) sort_members(sets, scratch, at);
        Walk current = walk(sets, genes, bound, all(0.0F), at);
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            const F32 witnesses = hn::Max(current.above, all(1.0F));
            trial = sets;
            swap_members(scores, bound, blocks[i], walk(sets, genes, bound, random.below(witnesses), at), random, trial,
                         scratch.taken.data(), at);
            sort_members(trial, scratch, at);
            const Walk next = walk(trial, genes, bound, all(0.0F), at);
            const auto accepted = hn::And(next.above > all(0.0F), random.uniform() * next.above < witnesses);
            for (std::size_t k = 0; k < size; ++k) {
                store(hn::IfThenElse(accepted, load(trial.positions[k], at), load(sets.positions[k], at)),
                      sets.positions[k], at);
                store(hn::IfThenElse(accepted, load(trial.scores[k], at), load(sets.scores[k], at)), sets.scores[k],
                      at);
            }
            current.shortfall = hn::IfThenElse(accepted, next.shortfall, current.shortfall);
            current.trough = hn::IfThenElse(accepted, next.trough, current.trough);
            current.above = hn::IfThenElse(accepted, next.above, current.above);
        }
        store(current.shortfall, sets.shortfall, at);
        store(current.trough, sets.trough, at);
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(mix_sets);
void mix_sets(std::span<const float> scores, float bound, const SetIndex& blocks, const LaneSeeds& seeds,
              RandomSets& sets, MixingScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(mix_sets)(scores, bound, blocks, seeds, sets, scratch);
}

void measure_sets(std::span<const float> scores, RandomSets& sets, MixingScratch& scratch) {
    mix_sets(scores, 0, {}, {}, sets, scratch);
}

}  // namespace setsift::kernels
#endif
