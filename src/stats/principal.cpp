#include "stats/principal.hpp"

#include <cmath>

#include "stats/projection.hpp"

namespace setsift {
namespace {

struct Eigenpair {
    double value;
    Numbers vector;
};

/// The largest of a tridiagonal matrix with positive `off`. Newton's method on the determinant falls to it from any
/// `bound` above, and the pivots of the last step give the vector.
Eigenpair leading_pair(const Numbers& diagonal, const Numbers& off, double bound) {
    const std::size_t size = diagonal.size();
    Numbers pivots(size);
    for (int step = 0; step < 500; ++step) {
        double slope = 0;
        double total = 0;
        for (std::size_t i = size; i-- > 0;) {
            const double coupling = i + 1 < size ? square(off[i]) / pivots[i + 1] : 0;
            slope = 1 + coupling * slope;
            pivots[i] = std::max(bound - diagonal[i] - coupling, 1e-30 * bound);
            slope /= pivots[i];
            total += slope;
        }
        if (1 / total <= 1e-15 * bound) break;
        bound -= 1 / total;
    }
    Numbers vector{1};
    for (std::size_t i = 1; i < size; ++i) vector.push_back(vector.back() * off[i - 1] / pivots[i]);
    const double length = std::sqrt(dot(vector, vector));
    for (double& entry : vector) entry /= length;
    return {bound, vector};
}

}  // namespace

// Lanczos's iteration on X X', which needs some twenty passes over the rows and never forms the matrix.
Numbers leading_direction(const kernels::ChosenRows& rows) {
    // An irregular start, so that no symmetry of the data makes it orthogonal to the answer.
    Numbers next(rows.size());
    for (std::size_t i = 0; i < next.size(); ++i) next[i] = 0.5 + real((i * 2654435761U) % 1021) / 1021;
    Basis basis;
    extend_basis(basis, next, 0);
    Numbers diagonal;
    Numbers off;
    Numbers combined(rows.length);
    Eigenpair best{0, {1}};
    for (double bound = 0;;) {
        kernels::combine_rows(rows, basis.back(), 0, combined);
        kernels::project_rows(rows, combined, next);

        diagonal.push_back(dot(combined, combined));
        if (diagonal[0] == 0) return Numbers(rows.size(), 1 / std::sqrt(real(rows.size())));
        bound = std::max(bound, diagonal.back()) + (off.empty() ? 0 : off.back());
        const double length = extend_basis(basis, next, 1e-4 * bound);
        if (length == 0 || diagonal.size() % 3 == 0) {
            best = leading_pair(diagonal, off, bound);
            bound = best.value;
            if (length * best.vector.back() <= 1e-11 * best.value || diagonal.size() > rows.size()) break;
        }
        off.push_back(length);
    }
    Numbers direction(rows.size());
    for (std::size_t i = 0; i < best.vector.size(); ++i) add_scaled(direction, best.vector[i], basis[i]);
    const double sign = sum(direction) < 0 ? -1 : 1;
    for (double& weight : direction) weight *= sign;
    return direction;
}

}  // namespace setsift
