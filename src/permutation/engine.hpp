#pragma once
#include "kernels/ranks.hpp"
#include "kernels/tally.hpp"
#include "permutation/labellings.hpp"
#include "permutation/projector.hpp"

namespace setsift {

/// One thread's scratch space for scoring a panel.
struct Workspace {
    std::vector<Lanes> gene_scores;  ///< Both have room for every gene.
    std::vector<Lanes> gene_ranks;
    std::vector<Lanes> sorting;
    kernels::RankScratch ranking;
};

/// Sets to score, with the genes that they hold.
struct ScoredSets {
    const SetIndex& sets;
    const Indices& genes;
};

/// A set statistic that can be computed for 16 labellings at once.
class PermutedStatistic {
public:
    virtual ~PermutedStatistic() = default;
    virtual GeneNeeds needs() const { return {}; }
    /// Fills `out` with a value for each set. Thread-safe, given a workspace for each thread.
    virtual void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const = 0;
};

/// The permutation distribution of one statistic for each set, summarised.
struct Null {
    std::size_t draws = 0;
    bool enumerated = false;
    std::vector<float> observed;  ///< By the same code as the draws, so that ties compare alike.
    std::vector<Tally> tallies;
    std::vector<Lanes> kept;  ///< [panel][set], if it was asked for and small enough.

    /// (b + 1)/(B + 1), or the plain fraction when every labelling was used.
    double p_value(std::size_t reached, std::size_t among) const;
    double upper_p(std::size_t set) const { return p_value(tallies[set].at_least, draws); }
    double lower_p(std::size_t set) const { return p_value(tallies[set].at_most, draws); }
    /// (observed - null mean) / null standard deviation
    double z(std::size_t set) const;
};

struct NullRequest {
    const PermutedStatistic* statistic = nullptr;
    std::size_t permutations = 0;
    bool keep_draws = false;
};

/// Draws labellings, scores them on all threads and counts.
class PermutationEngine {
public:
    /// Gets the statistics of one panel, of which the first `lanes` count, on any thread.
    using Visitor = std::function<void(std::span<const Lanes> statistics, std::size_t lanes, std::size_t worker)>;

    PermutationEngine(const Problem& problem, const SetIndex& sets, std::uint64_t seed, Runner runner);

    /// One pass over the labellings serves every request.
    std::vector<Null> run(std::span<const NullRequest> requests) const;

    /// Goes through the draws of `null` again: from memory if they were kept, or else by computing them anew.
    void revisit(const PermutedStatistic& statistic, const Null& null, const Visitor& visit) const;

private:
    class Scorer;

    void run_pass(std::span<const NullRequest> requests, std::span<Null* const> nulls) const;

    const Problem& problem_;
    const SetIndex& sets_;
    Indices members_;
    std::uint64_t seed_;
    Runner runner_;
};

}  // namespace setsift
