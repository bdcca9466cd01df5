#pragma once
#include <cstddef>

namespace setsift {

struct Cumulants {
    double variance = 0;
    double third = 0;
};

/// Sums that fix the first three moments of T = sum_i b_i y_i + sum_{i<k} A_ik y_i y_k over 0/1 labellings y,
/// where b sums to 0, and A is symmetric with a zero diagonal and rows that sum to 0.
struct SplitSums {
    double b2 = 0;         ///< sum b_i^2
    double b3 = 0;         ///< sum b_i^3
    double a2 = 0;         ///< sum_{i<k} A_ik^2
    double a3 = 0;         ///< sum_{i<k} A_ik^3
    double bab = 0;        ///< sum_{i<k} b_i A_ik b_k
    double baa = 0;        ///< sum_{i<k} (b_i + b_k) A_ik^2
    double triangles = 0;  ///< sum_{i<j<k} A_ij A_jk A_ik
};

/// The mean is 0. These are exact, over all ways to choose `chosen` of `samples`.
Cumulants split_cumulants(const SplitSums& sums, std::size_t chosen, std::size_t samples);

}  // namespace setsift
