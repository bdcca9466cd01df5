#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// Orthonormal columns.
using Basis = std::vector<Numbers>;

/// Leaves the least-squares residual of `values` on `basis`.
void project_out(const Basis& basis, std::span<double> values);

/// Adds what `column` holds beyond `basis`, and returns the length of that part. If it is under 1e-8 of `length`,
/// nothing is added and the result is 0.
double extend_basis(Basis& basis, Numbers column, double length);

}  // namespace setsift
