#pragma once
#include <cstdint>

#include "setsift/context.hpp"
#include "setsift/options.hpp"
#include "setsift/table.hpp"

namespace setsift {

enum class GlobalNull { automatic, asymptotic, permutation };
enum class AncovaNull { permutation, approximate };
enum class GseaMetric { signal_to_noise, t, difference, ratio, log2_ratio };
enum class GageNull { permutation, stouffer };
enum class GageDirection { both, up, down };

/// `automatic` ranks by the fixed correlation, as limma does, and calls sets significant by their own.
enum class CameraCorrelation { automatic, fixed, estimate };
/// How `p_tail` is found for sets that the permutations hardly reach.
enum class TailEstimator { automatic, fit, splitting, none };

/// The settings of the gene set tests.
struct MethodOptions {
    /// For every method. Unset, a method takes its count from `method_permutations`, or else the default.
    std::optional<std::size_t> permutations;
    std::vector<std::pair<std::string, std::size_t>> method_permutations;
    static constexpr std::size_t default_permutations = 10'000;

    TailEstimator tail = TailEstimator::automatic;

    GlobalNull global_null = GlobalNull::automatic;
    AncovaNull ancova_null = AncovaNull::permutation;
    std::optional<double> samgs_s0;
    GseaMetric gsea_metric = GseaMetric::signal_to_noise;
    double gsea_weight = 1;
    GageNull gage_null = GageNull::permutation;
    GageDirection gage_direction = GageDirection::both;
    CameraCorrelation camera_correlation = CameraCorrelation::automatic;
    double camera_fixed_correlation = 0.01;

    /// The counts and nulls of the original programs, as Hua et al. 2014 ran them.
    static MethodOptions hua2014();
};
inline constexpr SetLimits hua2014_limits{.min_size = 10, .max_size = 150};

struct RankOptions {
    std::vector<std::string> methods{"global"};  ///< "all" stands for the seven of Hua et al.
    MethodOptions tests;
    DataOptions data;
    SetLimits limits;
    DesignOptions design;
    std::size_t stability = 0;  ///< The number of half-samples in which to rank the sets again.
    std::uint64_t seed = 1;
};

enum class Direction { up, down, mixed };

constexpr std::string_view name_of(Direction direction) {
    return direction == Direction::up ? "up" : direction == Direction::down ? "down" : "mixed";
}

/// A set is called significant below this FDR.
inline constexpr double significance_level = 0.05;
/// Where a method gives this column, it decides that in place of `fdr`.
inline constexpr std::string_view correlated_fdr_column = "fdr_correlated";

struct SetResult {
    std::string set;
    std::string collection;
    std::size_t size = 0;
    double statistic = 0;
    double p_value = 1;
    double fdr = 1;
    double deciding_fdr = 1;                 ///< `fdr`, or else the method's `correlated_fdr_column`.
    Direction direction = Direction::mixed;  ///< In the case class.
    double effect = 0;                       ///< The members' mean difference.
    double z = 0;                            ///< (statistic - null mean) / null standard deviation.
    std::vector<std::string> driver_genes;   ///< Strongest first.
    /// For a significant set: the best one that is driven by the same genes, which may be itself.
    std::string representative;

    bool significant() const { return deciding_fdr < significance_level; }
};

struct MethodResult {
    std::string method;
    std::vector<SetResult> sets;  ///< Best first.
    Table details;                ///< The method's own columns, such as `nes`, in the order of `sets`.
    std::size_t permutations = 0;
    bool enumerated = false;
};

struct TestedSet {
    std::string name;
    std::string collection;
    std::vector<std::uint32_t> genes;  ///< Its measured members, as rows of `RankResult::genes`.
};

struct RankResult {
    std::string comparison;  ///< In words.
    std::vector<MethodResult> methods;
    Table genes;                       ///< `gene difference t`
    std::vector<TestedSet> tested;     ///< By name.
    double measured_share = 0;         ///< Of all genes in the sets.
    Matrix values;                     ///< As the methods saw them. Empty when the input was a list of genes.
    std::vector<double> outcome;       ///< For each sample: its measurement, or its position in `classes`.
    std::vector<std::string> classes;  ///< With two, the reference and then the case.
    Log log;

    /// A row for each method and set, as in results.tsv.
    Table table() const;
    /// The methods' ranks side by side, in order of their geometric mean.
    Table consensus() const;
    /// For each pair of methods.
    Table agreement() const;
};

/// Tests every set. `sheet` may be empty if the expression file describes its own samples.
RankResult rank(Expression expression, const SampleSheet& sheet, const GeneSets& sets, const RankOptions& options = {},
                const Context& context = {});

}  // namespace setsift
