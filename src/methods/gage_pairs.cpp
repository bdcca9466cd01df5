#include "methods/gage_pairs.hpp"

#include <cmath>

#include "support/memory.hpp"

namespace setsift {

PairScorer::PairScorer(const Problem& problem, bool magnitude, bool all_pairs, const Runner& runner)
    : genes_(problem.genes()), magnitude_(magnitude) {
    constexpr std::size_t width = DoubleLanes::count;
    const Design& design = problem.design();
    Indices columns;
    for (std::size_t s = 0; s < design.strata().size(); ++s) {
        Indices members(design.strata()[s].begin(), design.strata()[s].end());
        const auto references = std::stable_partition(
            members.begin(), members.end(), [&](std::size_t i) { return design.variables().response[i] == 1; });
        const Stratum stratum{samples_.size(), static_cast<std::size_t>(references - members.begin()), members.size()};
        for (std::size_t i = 0; i < stratum.size; ++i) {
            samples_.push_back(members[i]);
            columns.push_back(static_cast<std::uint32_t>(groups_ * width + i));
        }
        add_pairs(stratum, all_pairs);

        strata_.push_back(stratum);
        groups_ += pieces_of(stratum.size, width);
    }
    strips_.resize(pieces_of(strips_.size(), kernels::strips_at_once) * kernels::strips_at_once);

    pairs_.resize(strips_.size());
    reserve_large(values_, genes_ * groups_);
    values_.resize(genes_ * groups_);
    for (std::size_t gene = 0; gene < genes_; ++gene) {
        const NumberSpan row = problem.values().row(gene);
        for (std::size_t i = 0; i < samples_.size(); ++i)
            values_[gene * groups_ + columns[i] / width][columns[i] % width] = row[samples_[i]];
    }
    everything_.resize(strips_.size());
    const Indices all_genes = first_indices(genes_);
    runner.for_each("pairs of samples", patches(), [&](std::size_t patch, std::size_t) {
        kernels::sum_pair_differences(values_, groups_, all_genes, strips_of(patch), magnitude_,
                                      std::span(everything_).subspan(patch * patch_size));
    });
}

void PairScorer::add_pairs(const Stratum& stratum, bool all_pairs) {
    constexpr std::size_t width = DoubleLanes::count;
    const auto number = [](std::size_t value) { return static_cast<std::uint32_t>(value); };
    for (std::size_t top = all_pairs ? 0 : stratum.cases; top < stratum.size; top += patch_side) {
        const std::size_t end = std::min(top + patch_side, stratum.size);
        for (std::size_t k = 0; k < (all_pairs ? end : stratum.cases); k += width) {
            for (std::size_t i = std::max(top, k + 1); i < end; ++i) {
                const std::size_t count = std::min(width, (all_pairs ? i : stratum.cases) - k);
                pairs_.push_back({number(strata_.size()), number(i), number(k), number(count)});
                strips_.push_back({number(groups_ * width + i), number(groups_ + k / width)});
            }
        }
    }
}

std::span<const kernels::Strip> PairScorer::strips_of(std::size_t patch) const {
    return std::span(strips_).subspan(patch * patch_size, std::min(patch_size, strips_.size() - patch * patch_size));
}

void PairScorer::score(Members set, std::size_t patch, Scores& scores) const {
    const auto strips = strips_of(patch);
    scores.pairs = std::span(pairs_).subspan(patch * patch_size, strips.size());
    scores.sums.resize(strips.size());
    for (auto* column : {&scores.t, &scores.df, &scores.z}) column->resize(strips.size());
    kernels::sum_pair_differences(values_, groups_, set, strips, magnitude_, scores.sums);
    kernels::pair_scores(scores.sums, set.size(), std::span(everything_).subspan(patch * patch_size), genes_, scores.t,
                         scores.df, scores.z);
}

Numbers PairScorer::summed_magnitudes(Members genes) const {
    Numbers sums(genes_);
    Numbers by_case;
    for (const std::uint32_t gene : genes) {
        const double* row = values_[gene * groups_].data();
        for (const Stratum& stratum : strata_) {
            by_case.assign(stratum.cases, 0);
            for (std::size_t i = stratum.cases; i < stratum.size; ++i) {
                for (std::size_t k = 0; k < stratum.cases; ++k) by_case[k] += std::abs(row[k] - row[i]);
            }
            sums[gene] += sum(by_case);
            row += pieces_of(stratum.size, DoubleLanes::count) * DoubleLanes::count;
        }
    }
    return sums;
}

}  // namespace setsift
