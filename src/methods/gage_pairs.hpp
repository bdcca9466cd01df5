#pragma once
#include "data/problem.hpp"
#include "kernels/pairs.hpp"

namespace setsift {

/// GAGE's t and normal score for each pair of samples in a stratum, for one set and one patch of pairs at a time.
class PairScorer {
public:
    /// A stratum's samples are renumbered from `first`, cases before references.
    struct Stratum {
        std::size_t first = 0;
        std::size_t cases = 0;
        std::size_t size = 0;
    };
    /// Sample `i` of a stratum, paired with the `count` samples from `k`, which all come before it.
    struct Pairs {
        std::uint32_t stratum = 0;
        std::uint32_t i = 0;
        std::uint32_t k = 0;
        std::uint32_t count = 0;
    };
    /// One thread's results. Entry j of `t`, `df` and `z` is for `pairs[j]`, with sample k minus sample i.
    struct Scores {
        std::span<const Pairs> pairs;
        std::vector<kernels::PairSums> sums;
        std::vector<DoubleLanes> t;
        std::vector<DoubleLanes> df;
        std::vector<DoubleLanes> z;
    };

    /// Without `all_pairs`, only those of a case and a reference are scored.
    PairScorer(const Problem& problem, bool magnitude, bool all_pairs, const Runner& runner);

    const std::vector<Stratum>& strata() const { return strata_; }
    /// The sample that each new number stands for.
    const Indices& samples() const { return samples_; }
    /// A patch involves few samples, so that their values and its results stay in cache.
    std::size_t patches() const { return pieces_of(strips_.size(), patch_size); }
    void score(Members set, std::size_t patch, Scores& scores) const;

    /// For each of `genes`, |difference| summed over the pairs of a case and a reference. 0 for the others.
    Numbers summed_magnitudes(Members genes) const;

private:
    static constexpr std::size_t patch_side = 64;
    static constexpr std::size_t patch_size = patch_side * patch_side / DoubleLanes::count;

    void add_pairs(const Stratum& stratum, bool all_pairs);
    std::span<const kernels::Strip> strips_of(std::size_t patch) const;

    std::size_t genes_;
    bool magnitude_;
    std::vector<Stratum> strata_;
    Indices samples_;
    std::size_t groups_ = 0;
    std::vector<DoubleLanes> values_;  ///< Each stratum starts a new group of eight.
    std::vector<Pairs> pairs_;
    std::vector<kernels::Strip> strips_;  ///< The same, as places in `values_`.
    std::vector<kernels::PairSums> everything_;
};

}  // namespace setsift
