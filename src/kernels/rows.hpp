#pragma once
#include "kernels/lanes.hpp"
#include "support/set_index.hpp"

// Products with some rows of a matrix, read where they lie.
namespace setsift::kernels {

struct ChosenRows {
    std::span<const double> values;  ///< Row after row.
    std::size_t length;
    Members chosen;

    std::size_t size() const { return chosen.size(); }
    const double* operator[](std::size_t i) const { return values.data() + chosen[i] * length; }
};

/// out = start + the sum of weight * row, in the rows' order.
void combine_rows(const ChosenRows& rows, std::span<const double> weights, double start, std::span<double> out);

/// out[i] = row i . vector
void project_rows(const ChosenRows& rows, std::span<const double> vector, std::span<double> out);

/// Adds the product of each pair of rows to a packed lower triangle.
void add_cross_products(const ChosenRows& rows, std::span<double> products);

struct Gauge {
    double origin;
    double scale;
};

/// For each target, which is as long as a row: target += the sum of ((row - origin) * scale)^2, in the rows' order.
/// `gauges` are laid out as [target][row].
void add_squared_gaps(const ChosenRows& rows, std::span<const Gauge> gauges, std::span<double> targets);

}  // namespace setsift::kernels
