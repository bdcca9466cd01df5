#pragma once
#include "setsift/data.hpp"
#include "stats/summary.hpp"
#include "support/order.hpp"
#include "support/runner.hpp"

// Read counts to log2 counts per million, as edgeR 3.40 computes them. A missing count takes no part in any sum.
namespace setsift {

/// The genes that filterByExpr keeps.
Indices expressed_genes(const Matrix& counts, std::size_t smallest_class);

/// What TMM learns from a study, so that any later sample is normalised on its own in the same way.
struct TmmReference {
    Numbers counts;           ///< The reference sample.
    double factor_scale = 1;  ///< The geometric mean of the study's factors.
    double mean_library = 0;  ///< Of the normalised library sizes.
};

/// Replaces counts by log-CPM with a prior count of 2. An empty `reference` is first learned from them.
void to_log_cpm(Matrix& counts, TmmReference& reference, const Runner& runner);

}  // namespace setsift
