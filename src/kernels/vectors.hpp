#pragma once
#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

namespace setsift::kernels {

/// Sorts each lane's finite values, rising.
void sort_lanes(std::span<DoubleLanes> rows);

/// out[set] = the sum of its members' rows.
void sum_rows_by_set(std::span<const DoubleLanes> rows, const SetIndex& sets, std::span<DoubleLanes> out);

/// Summed as eight interleaved partial sums, whatever the vector width.
double dot(std::span<const double> a, std::span<const double> b);

/// target += factor * values
void add_scaled(std::span<double> target, double factor, std::span<const double> values);

/// With nothing but NaN, `least` is above `most`.
struct Extent {
    double least;
    double most;
    std::size_t missing;
};

Extent extent_of(std::span<const double> values);

}  // namespace setsift::kernels
