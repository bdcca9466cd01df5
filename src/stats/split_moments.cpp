#include "stats/split_moments.hpp"

#include <array>

#include "stats/summary.hpp"

namespace setsift {

// Each power of T is expanded by which indices coincide. A term on r distinct samples has expectation p[r], the chance
// that all r are chosen, and the zero row sums reduce every pattern to the sums in `SplitSums`.
Cumulants split_cumulants(const SplitSums& sums, std::size_t chosen, std::size_t samples) {
    std::array<double, 7> p{1};
    for (std::size_t r = 1; r < p.size() && r <= chosen; ++r)
        p[r] = p[r - 1] * real(chosen - r + 1) / real(samples - r + 1);
    const double two_in_two_out = p[2] - 2 * p[3] + p[4];
    return {.variance = sums.b2 * (p[1] - p[2]) + sums.a2 * two_in_two_out,
            .third = sums.b3 * (p[1] - 3 * p[2] + 2 * p[3]) + 6 * sums.bab * two_in_two_out +
                     3 * sums.baa * (p[2] - 4 * p[3] + 5 * p[4] - 2 * p[5]) +
                     sums.a3 * (p[2] - 6 * p[3] + 13 * p[4] - 12 * p[5] + 4 * p[6]) +
                     6 * sums.triangles * (p[3] - 3 * p[4] + 3 * p[5] - p[6])};
}

}  // namespace setsift
