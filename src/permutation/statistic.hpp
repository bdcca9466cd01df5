#pragma once
#include <cmath>

#include "kernels/ranks.hpp"
#include "permutation/projector.hpp"

namespace setsift {

/// One thread's scratch space for scoring a panel.
struct Workspace {
    std::vector<Lanes> gene_scores;  ///< Has room for every gene.
    std::vector<Lanes> gene_ranks;   ///< Likewise, if all genes were asked for.
    std::vector<Lanes> sorting;
    kernels::RankScratch ranking;
};

/// Sets to score, with the genes that they hold.
struct ScoredSets {
    const SetIndex& sets;
    const Indices& genes;
};

/// Which draws are as extreme as the observed statistic.
enum class Tail {
    upper,
    both,      ///< Twice the smaller tail.
    same_sign  ///< The tail of the observed sign, among the draws of that sign.
};

/// A set statistic that can be computed for 16 labellings at once.
class PermutedStatistic {
public:
    virtual ~PermutedStatistic() = default;
    /// Fills `out` with a value for each set. Thread-safe, given a workspace for each thread.
    virtual void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const = 0;

    virtual GeneNeeds needs() const { return {}; }
    virtual Tail tail() const { return Tail::upper; }
    /// Far in the tail, a labelling is extreme by its correlation `r` with one direction in the data. The statistic
    /// then grows about in proportion to this.
    virtual double growth(double r) const { return r; }
};

}  // namespace setsift
