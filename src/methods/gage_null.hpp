#pragma once
#include "methods/gage_pairs.hpp"
#include "methods/method.hpp"

namespace setsift {

/// The pair scores of up to 16 sets, one in each lane. GAGE's combined score for a labelling is their sum over the
/// pairs that it splits, a quadratic form in the labels, so no gene is visited again.
class PairTile {
public:
    PairTile(const PairScorer& scorer, GageDirection direction);

    void clear();
    void add(std::size_t lane, const PairScorer::Scores& scores);

    /// The smaller class of each stratum, for the observed labelling and then for each batch of draws.
    struct Draws {
        Draws(const PairScorer& scorer, const Design& design, std::size_t permutations, std::uint64_t seed);
        std::size_t count;
        bool enumerated;
        std::vector<Indices> by_stratum;
    };

    /// Fills the lanes' places in `null`, from `first_set`.
    void permute(const Draws& draws, std::size_t first_set, Null& null, const Runner& runner);

    struct Standardised {
        double z;
        double skewness;
    };
    /// From the moments over all labellings. Changes the tile.
    std::array<Standardised, Lanes::count> standardise();

private:
    struct Part {
        PairScorer::Stratum stratum;
        /// Empty for one direction, where the scores are antisymmetric and cancel within a class.
        std::vector<Lanes> pairs;
        /// For one direction: `row_sums` by lane, while they are added up.
        std::array<Numbers, Lanes::count> signed_sums;

        std::vector<Lanes> row_sums;  ///< Signed so that summing them over the smaller class gives the combined score.
    };

    void round_to_whole_numbers();

    const PairScorer& scorer_;
    GageDirection direction_;
    std::vector<Part> parts_;
};

/// Whether drawing labellings would cost far more than the pair scores themselves.
bool too_large_to_permute(const PairScorer& scorer, GageDirection direction);

}  // namespace setsift
