#pragma once
#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

// GAGE's scores for pairs of samples, and sums of them over the pairs that a labelling splits.
namespace setsift::kernels {

/// One sample paired with each of eight consecutive ones.
struct Strip {
    std::uint32_t sample;
    std::uint32_t group;  ///< The others are samples 8 * group to 8 * group + 7.
};

/// Strips come in multiples of this.
inline constexpr std::size_t strips_at_once = 4;

struct PairSums {
    DoubleLanes sum;
    DoubleLanes squares;
};

/// Sums f and f^2 over `genes`, where f is the other sample minus the strip's own, or its magnitude.
/// `values` has `groups` entries for each gene.
void sum_pair_differences(std::span<const DoubleLanes> values, std::size_t groups, Members genes,
                          std::span<const Strip> strips, bool magnitude, std::span<PairSums> out);

/// GAGE's t of a set against all genes, its degrees of freedom, and its normal score by Hill's (1970) expansion.
void pair_scores(std::span<const PairSums> set, std::size_t set_size, std::span<const PairSums> everything,
                 std::size_t genes, std::span<DoubleLanes> t, std::span<DoubleLanes> df, std::span<DoubleLanes> z);

/// Student's t to normal scores by the same expansion, in place.
void to_normal_scores(std::span<double> t, double df);

/// For each subset of samples, adds its `row_sums` to `out` and takes away twice the pairs inside it, which leaves the
/// pairs that it splits. `pairs` is a packed triangle, or empty. `subsets` holds `out.size()` rising lists of one
/// length.
void add_split_pairs(std::span<const Lanes> pairs, std::span<const Lanes> row_sums, Members subsets,
                     std::span<Lanes> out);

/// The sum of A[i][j] A[j][k] A[i][k] over i > j > k, for a packed triangle with a zero diagonal. The dimension is
/// even.
void sum_triangles(std::span<const Lanes> pairs, std::size_t dimension, std::span<double> out);

}  // namespace setsift::kernels
