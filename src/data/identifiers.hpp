#pragma once
#include "data/catalogue.hpp"

namespace setsift {

/// Which rows measure which gene.
struct GeneRows {
    std::vector<std::string> genes;  ///< Sorted.
    SetIndex rows;                   ///< For each gene.
};

/// Names rows by the gene map or else in the way that best matches `catalogue`, whose members may be renamed instead.
/// `other_names` are further columns of names for the rows.
GeneRows name_genes(std::span<const std::string> identifiers, std::span<const SampleSheet::Column> other_names,
                    Catalogue& catalogue, const DataOptions& options, Log& log);

}  // namespace setsift
