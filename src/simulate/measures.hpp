#pragma once
#include "simulate/run.hpp"
#include "stats/intervals.hpp"

namespace setsift {

inline constexpr std::size_t deepest_rank = 100;
/// Methods are compared, and recommended, by their share of runs with a true set this high.
inline constexpr std::size_t decisive_rank = 5;

/// What one method did over the runs of one truth and sample size.
struct MethodMeasures {
    struct Model {
        std::string name;
        std::size_t runs;
        double median_rank;
        double rank_sd;
        double top;      ///< The share within `decisive_rank`.
        double overlap;  ///< Sets shared by the top tens of two repeats.
    };
    std::array<GroupedMean, deepest_rank> top;  ///< A true set within rank k + 1.
    GroupedMean significant;                    ///< The share of sets with p <= 0.05.
    std::vector<GroupedMean> lead;              ///< Over each other method, within `decisive_rank`, on the same draws.
    std::vector<Model> models;
    std::vector<std::size_t> selections;  ///< For each set, the runs with it in the top ten.
    std::vector<std::size_t> selecting_models;
};

struct Condition {
    std::string truth;
    std::size_t sample_size = 0;
    std::size_t runs = 0;
    std::size_t redraws = 0;
    std::vector<MethodMeasures> methods;

    bool has_true_sets() const { return truth != "null"; }
};

/// One pass over the checkpoint, in memory that does not grow with the repeats.
std::vector<Condition> measure_conditions(const Journal& journal);

/// The mean number of sets that the top tens of two runs share, from how often each set was in one.
double mean_overlap(std::span<const std::size_t> selections, std::size_t runs);

/// Which method to use at each sample size, in plain words.
std::string recommend(std::span<const Condition> conditions, std::span<const std::string> methods);

}  // namespace setsift
