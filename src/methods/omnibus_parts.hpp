#pragma once
#include "methods/method.hpp"

namespace setsift {

/// The sets' genes, each over its moderated standard deviation, with the few directions in which all genes vary
/// together shrunk to the size of the next. The outcome plays no part, so a test on these rows keeps its null
/// distribution.
Numbers decorrelated_rows(const Problem& problem);

/// For each of the sets' genes, the two-sided p of its moderated t. Where outliers make that too small, as they do with
/// a small class, it is raised to the share of all genes that reach the same t under permuted labels.
Numbers calibrated_gene_p(const MethodInput& input);

}  // namespace setsift
