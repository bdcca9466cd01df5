#include "stats/projection.hpp"

#include <cmath>

namespace setsift {

void project_out(const Basis& basis, std::span<double> values) {
    for (const Numbers& column : basis) add_scaled(values, -dot(column, values), column);
}

double extend_basis(Basis& basis, Numbers column, double length) {
    // Gram-Schmidt is accurate when done twice.
    project_out(basis, column);
    project_out(basis, column);
    const double remaining = std::sqrt(dot(column, column));
    if (remaining <= 1e-8 * length) return 0;
    for (double& value : column) value /= remaining;
    basis.push_back(std::move(column));
    return remaining;
}

}  // namespace setsift
