#pragma once
#include "permutation/labellings.hpp"
#include "permutation/null.hpp"

namespace setsift {

struct NullRequest {
    const PermutedStatistic* statistic = nullptr;
    std::size_t permutations = 0;
    bool keep_draws = false;
    bool keep_extremes = false;
};

/// Draws labellings, scores them on all threads and counts.
class PermutationEngine {
public:
    /// Gets the statistics of one panel, of which the first `lanes` count, on any thread.
    using Visitor = std::function<void(std::span<const Lanes> statistics, std::size_t lanes, std::size_t worker)>;

    /// `sets` are some or all of the problem's.
    PermutationEngine(const Problem& problem, const SetIndex& sets, std::uint64_t seed, Runner runner);

    /// One pass over the labellings serves every request. One without a statistic gets an empty answer.
    std::vector<Null> run(std::span<const NullRequest> requests) const;

    /// Goes through the draws of `null` again: those that were kept from memory, and the rest by computing them anew.
    void revisit(const PermutedStatistic& statistic, const Null& null, const Visitor& visit) const;

private:
    void run_pass(std::span<const NullRequest> requests, std::span<Null* const> nulls) const;

    const Problem& problem_;
    const SetIndex& sets_;
    Indices members_;
    std::uint64_t seed_;
    Runner runner_;
};

}  // namespace setsift
