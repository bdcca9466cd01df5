#pragma once
#include "checkpoint/journal.hpp"

namespace setsift {

/// One fold of one data set, as the checkpoint stores it.
struct FoldCounts {
    std::string dataset;
    std::size_t tested = 0;
    /// Correct predictions: by method, choice of sets, aggregation and learner; and last, by learner on all genes.
    std::vector<std::size_t> correct;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FoldCounts, dataset, tested, correct)

/// Each of the first ten ranks, each of the last ten, and then both tens together.
std::vector<std::string> set_choices();

/// The tables and conclusion of `compare`, from its checkpoint alone.
StudyResult sum_up_comparison(const Journal& journal);

}  // namespace setsift
