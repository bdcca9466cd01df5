#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "setsift/data.hpp"

// Member initializers in the option structs are the only defaults in the product.
namespace setsift {

enum class Scale { automatic, as_is, linear, counts };
/// How several rows of one gene become one. `automatic` is `sum` for counts and otherwise `max`, as in GSEA.
enum class Collapse { automatic, max, median, mean, sum, abs_max, highest_mean };
/// What becomes of a row that names several genes, as in "A /// B".
enum class MultiGene { drop, first, all };

/// From the rows of a file to one logged value for each gene.
struct DataOptions {
    Scale scale = Scale::automatic;
    std::optional<GeneMap> gene_map;
    Collapse collapse = Collapse::automatic;
    MultiGene multi_gene = MultiGene::drop;
    bool ignore_case = false;  ///< Match mouse-style symbols to human ones by their letters.
    double max_missing = 0.2;  ///< Genes with a larger share of missing values are left out.
};

/// Limits on the number of measured members.
struct SetLimits {
    std::size_t min_size = 10;
    std::size_t max_size = 500;
};

enum class OutcomeType { automatic, classes, continuous };

/// What is compared, by column and class names of the sample sheet. Empty names are chosen by stated rules.
struct DesignOptions {
    std::string outcome;
    OutcomeType outcome_type = OutcomeType::automatic;
    std::string case_class;
    std::string reference_class;
    std::vector<std::string> covariates;
    std::string block;
};

}  // namespace setsift
