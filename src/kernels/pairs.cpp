#include "kernels/pairs.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pairs.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void sum_pair_differences(std::span<const DoubleLanes> values, std::size_t groups, Members genes,
                          std::span<const Strip> strips, bool magnitude, std::span<PairSums> out) {
    const std::size_t cached_genes = std::max<std::size_t>(512 / groups, 32);
    const F64 sign_to_clear = all(magnitude ? -0.0 : 0.0);
    for (std::size_t first = 0; first < genes.size(); first += cached_genes) {
        const Members some = genes.subspan(first, std::min(cached_genes, genes.size() - first));
        for (std::size_t strip = 0; strip < strips.size(); strip += strips_at_once) {
            for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
                F64 sums[strips_at_once];
                F64 squares[strips_at_once];
                for (std::size_t i = 0; i < strips_at_once; ++i) {
                    sums[i] = first == 0 ? all(0.0) : load(out[strip + i].sum, at);
                    squares[i] = first == 0 ? all(0.0) : load(out[strip + i].squares, at);
                }
                for (const std::uint32_t gene : some) {
                    const DoubleLanes* row = values.data() + gene * groups;
#pragma GCC unroll 4
                    for (std::size_t i = 0; i < strips_at_once; ++i) {
                        const F64 f =
                            load(row[strips[strip + i].group], at) - all(row->data()[strips[strip + i].sample]);
                        sums[i] += hn::AndNot(sign_to_clear, f);
                        squares[i] += f * f;
                    }
                }
                for (std::size_t i = 0; i < strips_at_once; ++i) {
                    store(sums[i], out[strip + i].sum, at);
                    store(squares[i], out[strip + i].squares, at);
                }
            }
        }
    }
}

/// Student's t to a normal deviate of the same tail (Hill 1970, Algorithm 395).
HWY_INLINE F64 normal_score(F64 t, F64 df) {
    const F64 a = df - all(0.5);
    const F64 beta = all(48.0) * a * a;
    const F64 y = a * logarithm(f64, all(1.0) + t * t / df);
    const F64 cubic = ((all(0.4) * y + all(3.3)) * y + all(24.0)) * y + all(85.5);
    const F64 divisor = all(0.8) * y * y + all(100.0) + beta;
    return hn::CopySign(hn::Sqrt(y) * (all(1.0) + ((y + all(3.0)) * divisor - cubic) / (divisor * beta)), t);
}

void to_normal_scores(std::span<double> t, double df) {
    for (std::size_t first = 0; first < t.size(); first += DoubleLanes::count) {
        const std::size_t count = std::min(DoubleLanes::count, t.size() - first);
        DoubleLanes lanes{};
        std::copy_n(t.data() + first, count, lanes.data());
        for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step)
            store(normal_score(load(lanes, at), all(df)), lanes, at);
        std::copy_n(lanes.data(), count, t.data() + first);
    }
}

void pair_scores(std::span<const PairSums> set, std::size_t set_size, std::span<const PairSums> everything,
                 std::size_t genes, std::span<DoubleLanes> t, std::span<DoubleLanes> df, std::span<DoubleLanes> z) {
    const auto m = static_cast<double>(set_size);
    const auto n = static_cast<double>(genes);
    const double set_df = std::max(m - 1, 1.0);
    const F64 per_member = all(1 / m);
    const F64 per_gene = all(1 / n);
    const F64 set_factor = all(1 / (set_df * m));
    const F64 all_factor = all(1 / (std::max(n - 1, 1.0) * m));  // Divided by the set's size, as in the original.
    for (std::size_t strip = 0; strip < set.size(); ++strip) {
        for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
            const F64 set_sum = load(set[strip].sum, at);
            const F64 all_sum = load(everything[strip].sum, at);
            const F64 all_squares = load(everything[strip].squares, at);
            const F64 a = hn::Max(load(set[strip].squares, at) - set_sum * set_sum * per_member, all(0.0)) * set_factor;
            // Two samples that differ by a constant leave only rounding here, and carry no evidence.
            const F64 spread = all_squares - all_sum * all_sum * per_gene;
            const auto informative = spread > all_squares * all(1e-12);
            const F64 b = hn::IfThenElse(informative, spread * all_factor, all(1.0));
            const F64 score =
                hn::IfThenElseZero(informative, (set_sum * per_member - all_sum * per_gene) / hn::Sqrt(a + b));
            const F64 freedom = all(set_df) * (a + b) * (a + b) / (a * a + b * b);
            store(score, t[strip], at);
            store(freedom, df[strip], at);
            store(normal_score(score, freedom), z[strip], at);
        }
    }
}

void add_split_pairs(std::span<const Lanes> pairs, std::span<const Lanes> row_sums, Members subsets,
                     std::span<Lanes> out) {
    constexpr std::size_t together = 4;
    const std::size_t size = subsets.size() / out.size();
    for (std::size_t first = 0; first < out.size(); first += together) {
        const std::uint32_t* chosen = subsets.data() + first * size;
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            F32 rows[together];
            F32 inside[together];
            std::fill_n(rows, together, all(0.0F));
            std::fill_n(inside, together, all(0.0F));
            for (std::size_t i = 0; i < size; ++i) {
                const Lanes* row[together];
                for (std::size_t k = 0; k < together; ++k) {
                    rows[k] += load(row_sums[chosen[k * size + i]], at);
                    row[k] = pairs.empty() ? nullptr : pairs.data() + triangle(chosen[k * size + i]);
                }
                for (std::size_t j = 0; j < (pairs.empty() ? 0 : i); ++j) {
#pragma GCC unroll 4
                    for (std::size_t k = 0; k < together; ++k) inside[k] += load(row[k][chosen[k * size + j]], at);
                }
            }
            for (std::size_t k = 0; k < together; ++k) {
                store(load(out[first + k], at) + (rows[k] - (inside[k] + inside[k])), out[first + k], at);
            }
        }
    }
}

void sum_triangles(std::span<const Lanes> pairs, std::size_t dimension, std::span<double> out) {
    constexpr std::size_t rows = 6;
    std::ranges::fill(out, 0.0);
    for (std::size_t i = 0; i < dimension; i += rows) {
        Lanes totals;
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            F32 total = all(0.0F);
            const Lanes* upper[rows];
            for (std::size_t r = 0; r < rows; ++r) upper[r] = pairs.data() + triangle(std::min(i + r, dimension - 1));
            for (std::size_t j = 0; j < std::min(i + rows, dimension); j += 2) {
                const Lanes* even = pairs.data() + triangle(j);
                const Lanes* odd = pairs.data() + triangle(j + 1);
                F32 sums[rows][2];
                for (auto& line : sums) std::fill_n(line, 2, all(0.0F));
                for (std::size_t k = 0; k <= j; ++k) {
#pragma GCC unroll 6
                    for (std::size_t r = 0; r < rows; ++r) {
                        sums[r][0] += load(upper[r][k], at) * load(even[k], at);
                        sums[r][1] += load(upper[r][k], at) * load(odd[k], at);
                    }
                }
#pragma GCC unroll 12
                for (std::size_t cell = 0; cell < 2 * rows; ++cell) {
                    const std::size_t r = cell / 2;
                    if (i + r < dimension && j + cell % 2 < i + r)
                        total += sums[r][cell % 2] * load(upper[r][j + cell % 2], at);
                }
            }
            store(total, totals, at);
        }
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) out[lane] += totals[lane];
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(sum_pair_differences);
void sum_pair_differences(std::span<const DoubleLanes> values, std::size_t groups, Members genes,
                          std::span<const Strip> strips, bool magnitude, std::span<PairSums> out) {
    HWY_DYNAMIC_DISPATCH(sum_pair_differences)(values, groups, genes, strips, magnitude, out);
}

HWY_EXPORT(to_normal_scores);
void to_normal_scores(std::span<double> t, double df) {
    HWY_DYNAMIC_DISPATCH(to_normal_scores)(t, df);
}

HWY_EXPORT(pair_scores);
void pair_scores(std::span<const PairSums> set, std::size_t set_size, std::span<const PairSums> everything,
                 std::size_t genes, std::span<DoubleLanes> t, std::span<DoubleLanes> df, std::span<DoubleLanes> z) {
    HWY_DYNAMIC_DISPATCH(pair_scores)(set, set_size, everything, genes, t, df, z);
}

HWY_EXPORT(add_split_pairs);
void add_split_pairs(std::span<const Lanes> pairs, std::span<const Lanes> row_sums, Members subsets,
                     std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(add_split_pairs)(pairs, row_sums, subsets, out);
}

HWY_EXPORT(sum_triangles);
void sum_triangles(std::span<const Lanes> pairs, std::size_t dimension, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(sum_triangles)(pairs, dimension, out);
}

}  // namespace setsift::kernels
#endif
