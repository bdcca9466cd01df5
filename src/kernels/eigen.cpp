#include "kernels/eigen.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/eigen.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void add_gram(std::span<const DoubleLanes> vectors, std::size_t dimension, std::span<DoubleLanes> matrix) {
    constexpr std::size_t width = f64_step == DoubleLanes::count ? gram_tile : 2;
    const std::size_t depth = vectors.size() / dimension;
    for (std::size_t row = 0; row < dimension; row += gram_tile) {
        for (std::size_t column = 0; column < row + gram_tile; column += width) {
            for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
                F64 sums[gram_tile][width];
                for (auto& line : sums) std::fill_n(line, width, all(0.0));
                const DoubleLanes* left = vectors.data() + row * depth;
                const DoubleLanes* right = vectors.data() + column * depth;
                for (std::size_t k = 0; k < depth; ++k) {
#pragma GCC unroll 16
                    for (std::size_t cell = 0; cell < gram_tile * width; ++cell) {
                        sums[cell / width][cell % width] +=
                            load(left[cell / width * depth + k], at) * load(right[cell % width * depth + k], at);
                    }
                }
#pragma GCC unroll 16
                for (std::size_t cell = 0; cell < gram_tile * width; ++cell) {
                    if (column + cell % width > row + cell / width) continue;
                    DoubleLanes& entry = matrix[triangle(row + cell / width) + column + cell % width];
                    store(load(entry, at) + sums[cell / width][cell % width], entry, at);
                }
            }
        }
    }
}

/// Householder's reduction, from the last row up. `off[i]` is the squared entry between rows i - 1 and i.
/// The update for one reflection and the product for the next share a pass over the matrix.
void tridiagonalise(DoubleLanes* matrix, std::size_t dimension, std::size_t at, DoubleLanes* diagonal, DoubleLanes* off,
                    DoubleLanes* work) {
    const F64 zero = all(0.0);
    DoubleLanes* u = work;  // The pending update is A -= u q' + q u'.
    DoubleLanes* q = u + dimension;
    DoubleLanes* next_u = q + dimension;
    DoubleLanes* product = next_u + dimension;
    for (std::size_t k = 0; k < dimension; ++k) {
        store(zero, u[k], at);
        store(zero, q[k], at);
    }
    for (std::size_t i = dimension; i-- > 0;) {
        const F64 u_i = load(u[i], at);
        const F64 q_i = load(q[i], at);
        F64 squares = zero;
        for (std::size_t k = 0; k < i; ++k) {
            const F64 entry = load(matrix[triangle(i) + k], at) - (u_i * load(q[k], at) + q_i * load(u[k], at));
            store(entry, next_u[k], at);
            squares += entry * entry;
        }
        store(load(matrix[triangle(i) + i], at) - (u_i * q_i + q_i * u_i), diagonal[i], at);
        store(squares, off[i], at);
        if (i == 0) break;

        const F64 last = load(next_u[i - 1], at);
        const F64 norm = hn::CopySign(hn::Sqrt(squares), last);
        const F64 half_length = squares + last * norm;
        const F64 inverse = hn::IfThenElseZero(half_length > all(1e-100), all(1.0) / hn::Max(half_length, all(1e-100)));
        store(last + norm, next_u[i - 1], at);
        for (std::size_t j = 0; j < i; ++j) {
            DoubleLanes* row = matrix + triangle(j);
            const F64 u_j = load(u[j], at);
            const F64 q_j = load(q[j], at);
            const F64 next_j = load(next_u[j], at);
            const F64 corner = load(row[j], at) - (u_j * q_j + q_j * u_j);
            store(corner, row[j], at);
            F64 sum = corner * next_j;
            for (std::size_t k = 0; k < j; ++k) {
                const F64 entry = load(row[k], at) - (u_j * load(q[k], at) + q_j * load(u[k], at));
                store(entry, row[k], at);
                sum += entry * load(next_u[k], at);
                store(load(product[k], at) + entry * next_j, product[k], at);
            }
            store(sum, product[j], at);
        }
        F64 along = zero;
        for (std::size_t k = 0; k < i; ++k) along += load(product[k], at) * load(next_u[k], at);
        along = along * inverse * all(0.5);
        for (std::size_t k = 0; k < i; ++k)
            store((load(product[k], at) - along * load(next_u[k], at)) * inverse, q[k], at);
        std::swap(u, next_u);
    }
}

/// The root-free QL iteration of Pal, Walker and Kahan (Parlett, The Symmetric Eigenvalue Problem, section 8.15).
/// A lane that has converged is left alone, so its bits do not depend on its neighbours.
void diagonalise(DoubleLanes* diagonal, DoubleLanes* off, std::size_t dimension, std::size_t at) {
    constexpr int most_sweeps = 60;
    const F64 one = all(1.0);
    const F64 tiny = all(1e-90);
    for (std::size_t top = 0; top + 1 < dimension; ++top) {
        for (int sweep = 0; sweep < most_sweeps; ++sweep) {
            const F64 coupling = load(off[top + 1], at);
            const auto active = coupling > all(1e-28);
            if (hn::AllFalse(f64, active)) break;
            const auto update = [&](F64 value, DoubleLanes& target)
                                    HWY_ATTR { store(hn::IfThenElse(active, value, load(target, at)), target, at); };
            const F64 half_gap = (load(diagonal[top + 1], at) - load(diagonal[top], at)) * all(0.5);
            const F64 shift =
                load(diagonal[top], at) -
                coupling / (half_gap + hn::CopySign(hn::Sqrt(half_gap * half_gap + coupling + tiny), half_gap));
            F64 cosine = one;  // Both are squared.
            F64 sine = all(0.0);
            F64 gamma = load(diagonal[dimension - 1], at) - shift;
            F64 p = gamma * gamma;
            for (std::size_t i = dimension - 1; i-- > top;) {
                const F64 entry = hn::Max(load(off[i + 1], at), tiny);
                const F64 r = p + entry;
                if (i + 2 < dimension) update(sine * r, off[i + 2]);
                const F64 old_cosine = cosine;
                const F64 old_gamma = gamma;
                const F64 alpha = load(diagonal[i], at);
                const F64 per_r = one / r;
                const F64 per_cosine = r / hn::Max(p, all(1e-250));
                cosine = p * per_r;
                sine = entry * per_r;
                gamma = cosine * (alpha - shift) - sine * old_gamma;
                update(old_gamma + (alpha - gamma), diagonal[i + 1]);
                p = hn::IfThenElse(p > all(1e-250), gamma * gamma * per_cosine, old_cosine * entry);
            }
            update(sine * p, off[top + 1]);
            update(shift + gamma, diagonal[top]);
        }
    }
}

void eigenvalues(std::span<DoubleLanes> matrix, std::span<DoubleLanes> values) {
    const std::size_t dimension = values.size();
    std::vector<DoubleLanes> work(5 * dimension);
    for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
        F64 size = all(1e-290);
        for (std::size_t i = 0; i < triangle(dimension); ++i) size = hn::Max(size, hn::Abs(load(matrix[i], at)));
        const F64 per_size = all(1.0) / size;
        for (std::size_t i = 0; i < triangle(dimension); ++i) store(load(matrix[i], at) * per_size, matrix[i], at);
        tridiagonalise(matrix.data(), dimension, at, values.data(), work.data(), work.data() + dimension);
        diagonalise(values.data(), work.data(), dimension, at);
        for (DoubleLanes& value : values) store(load(value, at) * size, value, at);
    }
}

void inverse_root_product(std::span<const double> rates, const DoubleLanes& z_real, const DoubleLanes& z_imag,
                          DoubleLanes& real, DoubleLanes& imag) {
    constexpr std::size_t rescale_every = 8;
    const F64 one = all(1.0);
    for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
        F64 x = one;
        F64 y = all(0.0);
        F64 scale = one;
        F64 flips = all(0.0);  // Its sign bit counts crossings of the negative real axis, where the root changes sign.
        for (std::size_t i = 0; i < rates.size(); ++i) {
            const F64 a = one - load(z_real, at) * all(rates[i]);
            const F64 b = load(z_imag, at) * all(-rates[i]);
            const F64 new_y = x * b + y * a;
            x = x * a - y * b;
            // Each factor turns by less than half a circle, in the direction of b's sign.
            flips = hn::Xor(flips, hn::AndNot(hn::Xor(y, b), hn::Xor(new_y, b)));
            y = new_y;
            if (i % rescale_every + 1 < rescale_every && i + 1 < rates.size()) continue;
            const F64 shrink = one / (hn::Abs(x) + hn::Abs(y));
            x *= shrink;
            y *= shrink;
            scale = hn::IfThenElseZero(scale * shrink > all(1e-200), scale * shrink);
        }
        const F64 modulus = hn::Sqrt(x * x + y * y);
        const F64 larger = hn::Sqrt((modulus + hn::Abs(x)) * all(0.5));
        const F64 smaller = hn::Abs(y) / (larger + larger);
        const auto right = x >= all(0.0);
        const F64 factor = hn::CopySign(hn::Sqrt(scale) / modulus, flips);
        store(factor * hn::IfThenElse(right, larger, smaller), real, at);
        store(factor * hn::Neg(hn::CopySign(hn::IfThenElse(right, smaller, larger), y)), imag, at);
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(add_gram);
void add_gram(std::span<const DoubleLanes> vectors, std::size_t dimension, std::span<DoubleLanes> matrix) {
    HWY_DYNAMIC_DISPATCH(add_gram)(vectors, dimension, matrix);
}

HWY_EXPORT(eigenvalues);
void eigenvalues(std::span<DoubleLanes> matrix, std::span<DoubleLanes> values) {
    HWY_DYNAMIC_DISPATCH(eigenvalues)(matrix, values);
}

HWY_EXPORT(inverse_root_product);
void inverse_root_product(std::span<const double> rates, const DoubleLanes& z_real, const DoubleLanes& z_imag,
                          DoubleLanes& real, DoubleLanes& imag) {
    HWY_DYNAMIC_DISPATCH(inverse_root_product)(rates, z_real, z_imag, real, imag);
}

}  // namespace setsift::kernels
#endif
