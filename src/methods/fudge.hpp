#pragma once
#include "methods/method.hpp"

// The constant s0 of Tusher et al. (2001), which keeps genes of small variance from dominating difference / (s + s0).
// It is the percentile of s under which that ratio's spread depends least on s. Constant genes take no part.
namespace setsift {

/// SAM-GS's search, over all genes in blocks of equal size.
double samgs_fudge(const Problem& problem);

/// GSA's search, over the sets' genes in bins between percentiles.
double gsa_fudge(const Problem& problem);

/// difference / (s + fudge), for the observed labels and for permuted ones.
class ModeratedT {
public:
    ModeratedT(const Problem& problem, double fudge);

    const Numbers& observed() const { return observed_; }
    void score(const Panel& panel, Members genes, bool squared, std::span<Lanes> out) const;

private:
    Numbers observed_;
    std::vector<float> scaled_fudge_;
    float df_;
};

}  // namespace setsift
