#pragma once
#include "kernels/lanes.hpp"
#include "stats/summary.hpp"
#include "support/runner.hpp"
#include "support/set_index.hpp"

namespace setsift {

/// One set's symmetric matrix, inside a group of eight.
class SymmetricView {
public:
    SymmetricView(std::span<DoubleLanes> matrix, std::size_t lane, std::size_t dimension)
        : matrix_(matrix), lane_(lane), dimension_(dimension) {}

    std::size_t dimension() const { return dimension_; }
    /// For column <= row.
    double& operator()(std::size_t row, std::size_t column) const { return matrix_[triangle(row) + column][lane_]; }

private:
    std::span<DoubleLanes> matrix_;
    std::size_t lane_;
    std::size_t dimension_;
};

/// The eigenvalues of X X' or X' X, where X holds a set's rows of `values`.
struct SpectrumJob {
    enum class Side { smaller, genes, samples };
    NumberSpan values;
    std::size_t samples = 0;
    Side side = Side::smaller;
    /// Optional: changes the matrix first.
    std::function<void(std::size_t set, SymmetricView matrix)> adjust;
    /// Gets the eigenvalues, largest first, on any thread.
    std::function<void(std::size_t set, Numbers& eigenvalues)> use;
    /// Optional, on the genes' side: changes a copy of the set's rows before all else.
    std::function<void(std::size_t set, std::span<double> rows)> reweigh;
};

void for_each_spectrum(const SetIndex& sets, const SpectrumJob& job, const Runner& runner);

}  // namespace setsift
