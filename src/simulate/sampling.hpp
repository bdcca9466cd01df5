#pragma once
#include "simulate/cohort.hpp"
#include "support/random.hpp"

namespace setsift {

inline constexpr std::string_view truth_names[] = {"master", "weak", "null", "and", "or", "xor"};

/// One way to give a cohort's samples labels with a known cause.
struct Scenario {
    Truth truth;
    std::string name;
    std::vector<GeneModel> masters;  ///< None, one or two.
};

/// A scenario for each master gene; or for pairs of them that leave both classes at least `min_prior`; or a single one.
std::vector<Scenario> scenarios_of(Truth truth, std::span<const GeneModel> masters, const Cohort& cohort,
                                   const SimulateOptions& options, Log& log);

struct SimulatedStudy {
    Matrix values;
    std::optional<Matrix> linear;
    Numbers labels;
    Indices true_sets;
    std::size_t redraws = 0;  ///< Draws that were discarded because a class had fewer than two samples.
};

SimulatedStudy draw_study(const Cohort& cohort, const Scenario& scenario, std::size_t size,
                          const SimulateOptions& options, Random& random);

}  // namespace setsift
