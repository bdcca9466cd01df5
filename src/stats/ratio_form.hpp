#pragma once
#include "stats/projection.hpp"
#include "support/runner.hpp"
#include "support/set_index.hpp"

namespace setsift {

/// z'X'X z / z'D z, for X a set's m rows, D a diagonal matrix, and z standard normal in n dimensions less a basis U.
struct RatioForm {
    Members members;
    Numbers diagonal;
    double q = 0;  ///< The observed ratio.
};

struct RatioTail {
    double p_value = 1;
    double squares = 0;  ///< The trace of (X'X)^2.
};

/// The chance that each of a few forms exceeds its q. `rows` are orthogonal to `basis`.
///
/// That is an eigenproblem of size n. Past `most_exact` samples, a set of under n / 2 genes gets a few of size m
/// instead, whose p has a relative error of about 0.1%, which falls with n.
std::vector<RatioTail> ratio_tails(NumberSpan rows, std::span<const RatioForm> forms, const Basis& basis,
                                   const Runner& runner, std::size_t most_exact = 400);

}  // namespace setsift
