#include "kernels/ranks.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/ranks.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

// A stable counting sort puts a few keys in each bucket, which leaves every key near its place. Its rank is then its
// slot, less the larger keys just before it, plus the smaller ones just after: comparisons of whole vectors, with no
// branch. Other buckets' keys add nothing, as they are in order already.
constexpr std::size_t usual_reach = 6;
constexpr std::size_t longest_reach = 48;

/// Maps keys to buckets through 1 - s/(s + |key - mean|). Every step is monotone in floating point too.
void assign_buckets(const float* keys, std::size_t count, float mean, float spread, std::size_t bucket_count,
                    std::uint32_t* buckets) {
    const F32 half = all(static_cast<float>(bucket_count - 1) / 2);
    for (std::size_t i = 0; i < count; i += f32_step) {
        const F32 deviation = hn::LoadU(f32, keys + i) - all(mean);
        const F32 squashed = hn::CopySignToAbs(all(1.0F) - all(spread) / (all(spread) + hn::Abs(deviation)), deviation);
        hn::StoreU(hn::ConvertTo(i32, half + half * squashed), i32, reinterpret_cast<std::int32_t*>(buckets + i));
    }
}

/// For slots from `first` to at least `last`. Right for those whose bucket holds at most `reach` others.
template <Ties ties>
HWY_INLINE void rank_by_neighbours(const float* grouped, std::size_t count, std::size_t first, std::size_t last,
                                   std::size_t reach, float* ranks) {
    const auto minus_one_if = [](auto mask) HWY_ATTR { return hn::BitCast(i32, hn::VecFromMask(f32, mask)); };
    for (std::size_t slot = first; slot < last; slot += f32_step) {
        const F32 own = hn::LoadU(f32, grouped + slot);
        I32 below = hn::Iota(i32, static_cast<std::int32_t>(slot));
        I32 through = below + hn::Set(i32, 1 - static_cast<std::int32_t>(count));
        for (std::size_t gap = 1; gap <= reach; ++gap) {
            const F32 before = hn::LoadU(f32, grouped + slot - gap);
            const F32 after = hn::LoadU(f32, grouped + slot + gap);
            below += minus_one_if(before > own) - minus_one_if(after < own);
            if (ties == Ties::centred_mean) through += minus_one_if(before >= own) - minus_one_if(after <= own);
        }
        hn::StoreU(hn::ConvertTo(f32, ties == Ties::centred_mean ? below + through : below), f32, ranks + slot);
    }
}

/// For a bucket of any size. Tied data fill one with a single key, which needs no sort.
template <Ties ties>
void rank_by_sorting(std::span<const float> bucket, std::size_t count, std::size_t first, float* ranks) {
    const Indices order = ascending_order(bucket);
    const auto key = [&](std::size_t i) { return bucket[order[i]]; };
    for_each_run(order.size(), key, [&](std::size_t start, std::size_t end) {
        for (std::size_t i = start; i < end; ++i) {
            const std::size_t rank = ties == Ties::centred_mean ? 2 * first + start + end - count : first + i;
            ranks[first + order[i]] = static_cast<float>(static_cast<std::int32_t>(rank));
        }
    });
}

/// Replaces `keys` by their ranks, rising.
template <Ties ties>
void rank_row(float* keys, std::size_t count, RankScratch& scratch) {
    const std::uint32_t* buckets = scratch.buckets.data();
    std::uint32_t* starts = scratch.starts.data();
    std::uint32_t* slots = scratch.slots.data();
    float* grouped = scratch.grouped.data() + longest_reach;
    float* ranks = scratch.ranks.data();
    const std::size_t bucket_count = scratch.starts.size();

    std::fill_n(starts, bucket_count, 0U);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) slots[i] = starts[buckets[i]]++;
    scratch.crowded.clear();
    std::uint32_t total = 0;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
        const std::uint32_t size = starts[bucket];
        if (HWY_UNLIKELY(size > usual_reach + 1))
            scratch.crowded.emplace_back(std::uint32_t{total}, std::uint32_t{size});
        starts[bucket] = total;
        total += size;
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) slots[i] += starts[buckets[i]];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) grouped[slots[i]] = keys[i];

    rank_by_neighbours<ties>(grouped, count, 0, count, usual_reach, ranks);
    for (const auto& [first, size] : scratch.crowded) {
        if (size <= longest_reach) {
            rank_by_neighbours<ties>(grouped, count, first, first + size, size - 1, ranks);
        } else {
            rank_by_sorting<ties>({grouped + first, size}, count, first, ranks);
        }
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) keys[i] = ranks[slots[i]];
}

/// Transposes a 4 by 4 block, times `sign`.
HWY_INLINE void transpose_block(const float* from, std::size_t from_stride, float sign, float* to,
                                std::size_t to_stride) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t i = 0; i < 16; ++i) to[i % 4 * to_stride + i / 4] = sign * from[i / 4 * from_stride + i % 4];
#else
    const hn::FixedTag<float, 4> d;
    const auto row = [&](std::size_t i) HWY_ATTR { return hn::LoadU(d, from + i * from_stride) * hn::Set(d, sign); };
    const auto low_even = hn::InterleaveLower(d, row(0), row(2));
    const auto low_odd = hn::InterleaveLower(d, row(1), row(3));
    const auto high_even = hn::InterleaveUpper(d, row(0), row(2));
    const auto high_odd = hn::InterleaveUpper(d, row(1), row(3));
    hn::StoreU(hn::InterleaveLower(d, low_even, low_odd), d, to);
    hn::StoreU(hn::InterleaveUpper(d, low_even, low_odd), d, to + to_stride);
    hn::StoreU(hn::InterleaveLower(d, high_even, high_odd), d, to + 2 * to_stride);
    hn::StoreU(hn::InterleaveUpper(d, high_even, high_odd), d, to + 3 * to_stride);
#endif
}

void transpose_to_rows(std::span<const Lanes> lanes, float sign, float* rows, std::size_t stride) {
    const std::size_t whole = lanes.size() / 4 * 4;
    for (std::size_t i = 0; i < whole; i += 4) {
        for (std::size_t lane = 0; lane < Lanes::count; lane += 4) {
            transpose_block(lanes[i].data() + lane, Lanes::count, sign, rows + lane * stride + i, stride);
        }
    }
    for (std::size_t i = whole; i < lanes.size(); ++i) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) rows[lane * stride + i] = sign * lanes[i][lane];
    }
}

void transpose_to_lanes(const float* rows, std::size_t stride, std::span<Lanes> lanes) {
    const std::size_t whole = lanes.size() / 4 * 4;
    for (std::size_t i = 0; i < whole; i += 4) {
        for (std::size_t lane = 0; lane < Lanes::count; lane += 4) {
            transpose_block(rows + lane * stride + i, stride, 1, lanes[i].data() + lane, Lanes::count);
        }
    }
    for (std::size_t i = whole; i < lanes.size(); ++i) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) lanes[i][lane] = rows[lane * stride + i];
    }
}

void rank_lanes(std::span<const Lanes> keys, Ties ties, RankScratch& scratch, std::span<Lanes> ranks) {
    const std::size_t count = keys.size();
    const std::size_t stride =
        (pieces_of(count, Lanes::count) | 1U) * Lanes::count;  // Odd, so rows spread over the cache.
    const std::size_t bucket_count = count * 3 / 4 + 2;
    scratch.keys.resize(stride * Lanes::count);
    scratch.buckets.resize(stride);
    scratch.starts.resize(bucket_count);
    scratch.slots.resize(count);
    scratch.ranks.resize(count + Lanes::count);
    scratch.grouped.assign(longest_reach, -HUGE_VALF);
    scratch.grouped.resize(count + 2 * longest_reach + Lanes::count, HUGE_VALF);

    // The centre and spread only balance the buckets, so a sample of the keys will do.
    const float sign = ties == Ties::row_order ? -1.0F : 1.0F;
    const std::size_t step = count / 512 + 1;
    const F32 per_sample = all(1 / static_cast<float>(pieces_of(count, step)));
    Lanes means;
    Lanes spreads;
    for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
        F32 mean = all(0.0F);
        F32 spread = all(1e-30F);
        for (std::size_t i = 0; i < count; i += step) mean += load(keys[i], at) * per_sample;
        for (std::size_t i = 0; i < count; i += step) spread += hn::Abs(load(keys[i], at) - mean) * per_sample;
        store(mean * all(sign), means, at);
        store(spread, spreads, at);
    }

    float* rows = scratch.keys.data();
    transpose_to_rows(keys, sign, rows, stride);
    for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
        float* row = rows + lane * stride;
        assign_buckets(row, count, means[lane], spreads[lane], bucket_count, scratch.buckets.data());
        (ties == Ties::row_order ? rank_row<Ties::row_order> : rank_row<Ties::centred_mean>)(row, count, scratch);
    }
    transpose_to_lanes(rows, stride, ranks);
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(rank_lanes);
void rank_lanes(std::span<const Lanes> keys, Ties ties, RankScratch& scratch, std::span<Lanes> ranks) {
    HWY_DYNAMIC_DISPATCH(rank_lanes)(keys, ties, scratch, ranks);
}

}  // namespace setsift::kernels
#endif
