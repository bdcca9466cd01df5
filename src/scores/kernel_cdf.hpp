#pragma once
#include "stats/summary.hpp"

namespace setsift {

/// For each value, the mean over all values of Phi((value - other) / (sd / 4)): GSVA's estimate of a gene's
/// distribution.
class KernelCdf {
public:
    /// Up to this many values, every pair is visited, through the original's table of Phi. Above it, the values are
    /// spread on a grid, which takes linear time and is within 1e-5 of the exact sum.
    static constexpr std::size_t most_pairwise = 128;

    /// `out` may be `values`.
    void evaluate(NumberSpan values, std::span<double> out);

private:
    void pairwise(std::span<double> out);
    void on_grid(std::span<double> out);

    Numbers scaled_;  ///< In bandwidths, from the least value.
    std::vector<std::int64_t> sums_;
    Numbers masses_;
    Numbers levels_;
};

}  // namespace setsift
