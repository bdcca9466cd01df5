#pragma once
#include "data/problem.hpp"
#include "kernels/pairs.hpp"

namespace setsift {

/// GAGE's t and normal score for each pair of samples in a stratum, one set at a time.
class PairScorer {
public:
    /// A stratum's samples are renumbered from `first`, cases before references.
    struct Stratum {
        std::size_t first = 0;
        std::size_t cases = 0;
        std::size_t size = 0;
        std::size_t first_strip = 0;
    };

    /// One thread's results, by strip.
    struct Scores {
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

    void score(Members set, Scores& scores) const;

    /// For each of `genes`, |difference| summed over the pairs of a case and a reference. 0 for the others.
    Numbers summed_magnitudes(Members genes) const;

    /// Calls `visit(i, k, strip, lane)` for each scored pair k < i of a stratum, numbered within it. The difference is
    /// sample k minus sample i.
    template <class Visit>
    void for_each_pair(const Stratum& stratum, bool split_only, Visit visit) const {
        std::size_t strip = stratum.first_strip;
        for (std::size_t i = 0; i < stratum.size;
             strip += pieces_of(partners(stratum, i++, !all_pairs_), DoubleLanes::count)) {
            for (std::size_t k = 0, count = partners(stratum, i, split_only); k < count; ++k)
                visit(i, k, strip + k / DoubleLanes::count, k % DoubleLanes::count);
        }
    }

private:
    static std::size_t partners(const Stratum& stratum, std::size_t i, bool split_only) {
        return !split_only ? i : i < stratum.cases ? 0 : stratum.cases;
    }

    std::size_t genes_;
    bool magnitude_;
    bool all_pairs_;
    std::vector<Stratum> strata_;
    Indices samples_;
    std::size_t groups_ = 0;
    std::vector<DoubleLanes> values_;  ///< Each stratum starts a new group of eight.
    std::vector<kernels::Strip> strips_;
    std::vector<kernels::PairSums> everything_;
};

}  // namespace setsift
