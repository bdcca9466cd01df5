#pragma once
#include "setsift/rank.hpp"

// Tests that start from a list of genes, and not from samples. Their null is a random set of genes, so unlike `rank`
// they ignore the correlation between genes.
namespace setsift {

struct PrerankOptions {
    std::string rank_by;  ///< A column of the table. Empty picks the right one for DESeq2, limma and edgeR.
    double weight = 1;
    SetLimits limits;
    DataOptions data{.collapse = Collapse::abs_max};
    std::uint64_t seed = 1;
};

/// Preranked GSEA with multilevel p-values. `table` has a row for each gene and one or more columns of numbers.
/// In the result, `genes` is `gene score`, in ranked order.
RankResult prerank(Expression table, const GeneSets& sets, const PrerankOptions& options = {},
                   const Context& context = {});

struct OraOptions {
    SetLimits limits;
    DataOptions data;
};

/// Over-representation of `genes` among `universe`, by the hypergeometric test. In the result, `genes` is `gene
/// listed`.
RankResult ora(std::span<const std::string> genes, std::span<const std::string> universe, const GeneSets& sets,
               const OraOptions& options = {});

}  // namespace setsift
