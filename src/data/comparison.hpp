#pragma once
#include "data/outcome.hpp"

namespace setsift {

/// What is compared, on which samples.
struct Comparison {
    Indices samples;  ///< Rising positions in the sheet.
    /// Set when every block holds one class: each block is then one unit, the mean of these positions in `samples`.
    SetIndex units;
    Variables variables;  ///< For each unit, or else each sample.
    std::vector<std::string> classes;
    std::size_t smallest_class = 0;  ///< In samples.
    std::string description;
};

/// `names` are the samples of the joined sheet.
Comparison read_comparison(const SampleSheet& sheet, std::span<const std::string> names, const DesignOptions& options,
                           Log& log);

/// A column for each unit.
Matrix average_units(const Matrix& values, const SetIndex& units);

}  // namespace setsift
