#pragma once
#include "lists/multilevel.hpp"

namespace setsift {

/// An enrichment score against those of random sets of its size.
struct EnrichmentTest {
    std::size_t size = 0;
    double score = 0;

    double nes = 0;
    double p_value = 1;
    double log2_error = 0;  ///< NaN where `p_value` is only a bound.
};

/// Which ends of the ranking are tested.
enum class Ends { both, top, bottom };

/// Fills in each test. `scores` fall, and their magnitudes are the steps. With both ends, p is conditional on the sign.
void test_enrichment(NumberSpan scores, Ends ends, std::span<EnrichmentTest> tests, std::uint64_t seed,
                     const Runner& runner);

}  // namespace setsift
