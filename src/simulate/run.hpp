#pragma once
#include "checkpoint/journal.hpp"
#include "support/order.hpp"

namespace setsift {

/// One simulated study, as the checkpoint stores it.
struct Run {
    struct Outcome {
        std::size_t best_rank = 0;    ///< Of a true set. 0 if there is none.
        std::size_t significant = 0;  ///< Sets with p <= 0.05.
        Indices top;                  ///< The first ten sets.
    };
    std::string truth;
    std::string model;
    std::size_t sample_size = 0;
    std::size_t repeat = 0;
    std::size_t cases = 0;
    std::size_t redraws = 0;
    std::vector<Outcome> outcomes;  ///< For each method.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run::Outcome, best_rank, significant, top)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, truth, model, sample_size, repeat, cases, redraws, outcomes)

/// The tables and conclusion of a simulation, from its checkpoint alone.
StudyResult sum_up_simulation(const Journal& journal);

}  // namespace setsift
