#pragma once
#include "kernels/lanes.hpp"

// Eight small symmetric matrices at once, one in each lane, stored as packed lower triangles.
namespace setsift::kernels {

/// `add_gram` works on this many rows at a time, so callers round the dimension up to it.
inline constexpr std::size_t gram_tile = 4;

/// matrix += V V', for V laid out as [row][depth].
void add_gram(std::span<const DoubleLanes> vectors, std::size_t dimension, std::span<DoubleLanes> matrix);

/// The eigenvalues, in no order, with an error near 1e-15 of the largest. Destroys the matrix.
void eigenvalues(std::span<DoubleLanes> matrix, std::span<DoubleLanes> values);

/// The product of (1 - z * rate)^(-1/2) over `rates`, on the branch that is 1 at z = 0, for eight z with Im z > 0.
void inverse_root_product(std::span<const double> rates, const DoubleLanes& z_real, const DoubleLanes& z_imag,
                          DoubleLanes& real, DoubleLanes& imag);

}  // namespace setsift::kernels
