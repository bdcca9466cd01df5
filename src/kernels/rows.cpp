#include "kernels/rows.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/rows.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void combine_rows(const ChosenRows& rows, std::span<const double> weights, double start, std::span<double> out) {
    constexpr std::size_t together = 4;
    constexpr std::size_t band = 16;  // No more rows than the processor can fetch ahead in.
    std::ranges::fill(out, start);
    if (rows.length < f64_step) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t i = 0; i < rows.length; ++i) out[i] += weights[row] * rows[row][i];
        }
        return;
    }
    const std::size_t end = rows.length - f64_step;
    for (std::size_t top = 0; top < rows.size(); top += band) {
        // The last vector overlaps the one before, so it is read before anything is written.
        const F64 last = hn::LoadU(f64, out.data() + end);
        for (std::size_t first = 0; first < rows.length; first += together * f64_step) {
            std::size_t at[together];
            F64 sums[together];
            for (std::size_t k = 0; k < together; ++k) {
                at[k] = std::min(first + k * f64_step, end);
                sums[k] = at[k] == end ? last : hn::LoadU(f64, out.data() + at[k]);
            }
            for (std::size_t row = top; row < std::min(top + band, rows.size()); ++row) {
#pragma GCC unroll 4
                for (std::size_t k = 0; k < together; ++k)
                    sums[k] += all(weights[row]) * hn::LoadU(f64, rows[row] + at[k]);
            }
            for (std::size_t k = 0; k < together; ++k) hn::StoreU(sums[k], f64, out.data() + at[k]);
        }
    }
}

void project_rows(const ChosenRows& rows, std::span<const double> vector, std::span<double> out) {
    for (std::size_t row = 0; row < rows.size(); ++row) out[row] = inline_dot(rows[row], vector.data(), rows.length);
}

constexpr std::size_t tile = 4;
using TileRows = std::array<const double*, tile>;

/// The partial sums of a tile's products over [first, last), which is a whole number of `DoubleLanes`.
HWY_INLINE void multiply_tile(const TileRows& left, const TileRows& right, std::size_t first, std::size_t last,
                              DoubleLanes (&out)[tile][tile]) {
    constexpr std::size_t width = f64_step == DoubleLanes::count ? tile : 2;  // What the registers hold.
    for (std::size_t column = 0; column < tile; column += width) {
        for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
            F64 sums[tile * width];
            std::fill_n(sums, tile * width, all(0.0));
            for (std::size_t k = first + at; k < last; k += DoubleLanes::count) {
#pragma GCC unroll 16
                for (std::size_t cell = 0; cell < tile * width; ++cell)
                    sums[cell] +=
                        hn::LoadU(f64, left[cell / width] + k) * hn::LoadU(f64, right[column + cell % width] + k);
            }
#pragma GCC unroll 16
            for (std::size_t cell = 0; cell < tile * width; ++cell)
                store(sums[cell], out[cell / width][column + cell % width], at);
        }
    }
}

void add_cross_products(const ChosenRows& rows, std::span<double> products) {
    constexpr std::size_t stretch = 512;  // Keeps a tile's rows in the first cache.
    const auto tile_from = [&](std::size_t top) {
        TileRows own;
        for (std::size_t i = 0; i < tile; ++i) own[i] = rows[std::min(top + i, rows.size() - 1)];
        return own;
    };
    for (std::size_t first = 0; first < rows.length; first += stretch) {
        const std::size_t last = std::min(first + stretch, rows.length);
        const std::size_t whole = last / DoubleLanes::count * DoubleLanes::count;
        for (std::size_t top = 0; top < rows.size(); top += tile) {
            const TileRows left = tile_from(top);
            for (std::size_t column = 0; column <= top; column += tile) {
                const TileRows right = tile_from(column);
                DoubleLanes sums[tile][tile];
                multiply_tile(left, right, first, whole, sums);
                for (std::size_t i = 0; i < std::min(tile, rows.size() - top); ++i) {
                    for (std::size_t j = 0; j < tile && column + j <= top + i; ++j) {
                        double sum = sum_of_lanes(sums[i][j]);
                        for (std::size_t k = whole; k < last; ++k) sum += left[i][k] * right[j][k];
                        products[triangle(top + i) + column + j] += sum;
                    }
                }
            }
        }
    }
}

/// For the `count` vectors of `d` from column `first`, which stay in the first cache while every target meets them.
template <std::size_t count, class D>
HWY_INLINE void add_gaps_at(D d, std::size_t first, const ChosenRows& rows, const Gauge* gauge,
                            std::span<double> targets) {
    constexpr std::size_t step = hn::MaxLanes(d);
    for (std::size_t at = first; at < targets.size(); at += rows.length) {
        hn::Vec<D> sums[count];
        for (std::size_t k = 0; k < count; ++k) sums[k] = hn::LoadU(d, &targets[at + k * step]);
        for (std::size_t row = 0; row < rows.size(); ++row, ++gauge) {
#pragma GCC unroll 8
            for (std::size_t k = 0; k < count; ++k) {
                const auto gap =
                    (hn::LoadU(d, rows[row] + first + k * step) - hn::Set(d, gauge->origin)) * hn::Set(d, gauge->scale);
                sums[k] += gap * gap;
            }
        }
        for (std::size_t k = 0; k < count; ++k) hn::StoreU(sums[k], d, &targets[at + k * step]);
    }
}

void add_squared_gaps(const ChosenRows& rows, std::span<const Gauge> gauges, std::span<double> targets) {
    std::size_t first = 0;
    for (; first + 8 * f64_step <= rows.length; first += 8 * f64_step)
        add_gaps_at<8>(f64, first, rows, gauges.data(), targets);
    for (; first + f64_step <= rows.length; first += f64_step) add_gaps_at<1>(f64, first, rows, gauges.data(), targets);
    for (; first < rows.length; ++first)
        add_gaps_at<1>(hn::CappedTag<double, 1>(), first, rows, gauges.data(), targets);
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(combine_rows);
void combine_rows(const ChosenRows& rows, std::span<const double> weights, double start, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(combine_rows)(rows, weights, start, out);
}

HWY_EXPORT(add_squared_gaps);
void add_squared_gaps(const ChosenRows& rows, std::span<const Gauge> gauges, std::span<double> targets) {
    HWY_DYNAMIC_DISPATCH(add_squared_gaps)(rows, gauges, targets);
}

HWY_EXPORT(project_rows);
void project_rows(const ChosenRows& rows, std::span<const double> vector, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(project_rows)(rows, vector, out);
}

HWY_EXPORT(add_cross_products);
void add_cross_products(const ChosenRows& rows, std::span<double> products) {
    HWY_DYNAMIC_DISPATCH(add_cross_products)(rows, products);
}

}  // namespace setsift::kernels
#endif
