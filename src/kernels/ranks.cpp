#include "kernels/ranks.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/ranks.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

// A counting sort puts a few keys in each bucket. A key's rank is then its bucket's start plus the number of smaller
// keys in a window from there: one comparison of vectors, with no branch, since later buckets hold only larger keys.
constexpr std::size_t window = 16;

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

/// Replaces `keys` by their ranks, rising.
template <Ties ties>
void rank_row(float* keys, std::size_t count, RankScratch& scratch) {
    const std::uint32_t* buckets = scratch.buckets.data();
    std::uint32_t* starts = scratch.starts.data();
    std::uint32_t* cursors = scratch.cursors.data();
    float* grouped = scratch.grouped.data();
    const std::size_t bucket_count = scratch.starts.size() - 1;

    std::fill_n(cursors, bucket_count, 0U);
    for (std::size_t i = 0; i < count; ++i) ++cursors[buckets[i]];
    std::uint32_t total = 0;
    std::uint32_t largest = 0;
    for (std::size_t bucket = 0; bucket < bucket_count; ++bucket) {
        const std::uint32_t size = cursors[bucket];
        starts[bucket] = cursors[bucket] = total;
        total += size;
        largest = std::max(largest, size);
    }
    starts[bucket_count] = total;
    for (std::size_t i = 0; i < count; ++i) grouped[cursors[buckets[i]]++] = keys[i];
    // A bucket that overflows the window takes the slow path, unless it holds one key many times, as tied data do.
    std::uint8_t* crowded = scratch.crowded.data();
    std::fill_n(crowded, bucket_count, 0);
    for (std::size_t bucket = 0; largest > window && bucket < bucket_count; ++bucket) {
        float* first = grouped + starts[bucket];
        float* last = grouped + starts[bucket + 1];
        if (last <= first + window || std::adjacent_find(first, last, std::not_equal_to()) == last) continue;
        crowded[bucket] = 1;
        if (last > first + 4 * window) std::sort(first, last);
    }

    std::uint32_t* equals_seen = cursors;
    if (ties == Ties::row_order) std::fill_n(equals_seen, count, 0U);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t start = starts[buckets[i]];
        const std::size_t end = starts[buckets[i] + 1];
        std::size_t below = start;
        std::size_t through = start;
        const auto count_window = [&](std::size_t from) HWY_ATTR {
            for (std::size_t at = 0; at < window; at += f32_step) {
                const F32 others = hn::LoadU(f32, grouped + from + at);
                below += hn::CountTrue(f32, others < all(keys[i]));
                if (ties == Ties::centred_mean) through += hn::CountTrue(f32, others <= all(keys[i]));
            }
        };
        if (HWY_LIKELY(crowded[buckets[i]] == 0)) {
            count_window(start);
            through += std::max(end - start, window) - window;
        } else if (end <= start + 4 * window) {
            for (std::size_t from = start; from < end; from += window) count_window(from);
        } else {
            const float* first = grouped + start;
            const float* last = grouped + end;
            below = static_cast<std::size_t>((*first == keys[i] ? first : std::lower_bound(first, last, keys[i])) -
                                             grouped);
            through = static_cast<std::size_t>((last[-1] == keys[i] ? last : std::upper_bound(first, last, keys[i])) -
                                               grouped);
        }

        keys[i] = static_cast<float>(static_cast<std::int32_t>(
            ties == Ties::centred_mean ? below + through - count : below + equals_seen[below]++));
    }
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
    const std::size_t bucket_count = count / 2 + 2;
    scratch.keys.resize(stride * Lanes::count);
    scratch.buckets.resize(stride);
    scratch.starts.resize(bucket_count + 1);
    scratch.cursors.resize(std::max(count, bucket_count));
    scratch.crowded.resize(bucket_count);
    scratch.grouped.resize(count + window);
    std::fill_n(scratch.grouped.data() + count, window, std::numeric_limits<float>::infinity());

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
