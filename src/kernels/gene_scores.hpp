#pragma once
#include "kernels/lanes.hpp"
#include "setsift/rank.hpp"
#include "support/set_index.hpp"

namespace setsift {

/// What 16 labellings make of each gene, with the gene's residual sum of squares taken as 1.
struct Panel {
    /// The product with the unit-length tested column. With several such columns, the root of their summed squares.
    std::span<const Lanes> correlation;
    /// The share that refitted covariates explain. Empty without covariates.
    std::span<const Lanes> refitted;
    /// The case class's share of the squares, less its share of the samples. Empty unless asked for.
    std::span<const Lanes> case_squares;
};

namespace kernels {

enum class Combine { start, add, add_and_root };

/// Accumulates the squares of `values` into `sums`.
void add_squares(std::span<const Lanes> values, Members genes, Combine combine, std::span<Lanes> sums);

/// weight * r^2 if `explained`, else weight * (1 - refitted).
void weighted_share(const Panel& panel, Members genes, std::span<const float> weights, bool explained,
                    std::span<Lanes> out);

/// r / (sqrt((1 - refitted - r^2) / df) + fudge), or its square. The fudge is in each gene's own units.
void moderated_t(const Panel& panel, Members genes, std::span<const float> fudge, float df, bool squared,
                 std::span<Lanes> out);

/// r / sqrt(1 - refitted), or its magnitude, for every gene. It rises with t, and has no difference that could cancel.
void partial_correlation(const Panel& panel, bool magnitude, std::span<Lanes> out);

struct ClassScale {
    std::vector<float> mean;  ///< Of each gene.
    std::vector<float> root;  ///< The root of its residual sum of squares.
    float cases = 0;
    float references = 0;
    float response_norm = 0;
    float df = 0;
};

/// GSEA's gene scores. Without `case_squares`, both classes get the pooled standard deviation.
void class_metric(const Panel& panel, const ClassScale& scale, GseaMetric metric, std::span<Lanes> out);

/// sign(x) |x|^power, in place.
void signed_power(std::span<Lanes> values, float power);

}  // namespace kernels
}  // namespace setsift
