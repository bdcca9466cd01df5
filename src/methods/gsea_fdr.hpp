#pragma once
#include "permutation/engine.hpp"

namespace setsift {

/// For each set and sign, what turns an enrichment score into a normalised one: 1 / the mean magnitude of that sign's
/// draws. If no draw has the observed sign, the observed score stands in for them.
class SignedMeans {
public:
    explicit SignedMeans(const Null& null);
    double scale(std::size_t set, bool positive) const { return scales_[set][positive ? 1 : 0]; }

private:
    std::vector<std::array<double, 2>> scales_;
};

struct ErrorRates {
    Numbers fdr;
    Numbers fwer;
};

/// GSEA's q and family-wise p. The observed labelling counts as one of the draws.
ErrorRates gsea_error_rates(const PermutedStatistic& statistic, const Null& null, const SignedMeans& means,
                            const PermutationEngine& engine, std::size_t workers);

}  // namespace setsift
