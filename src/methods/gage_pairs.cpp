#include "methods/gage_pairs.hpp"

#include <cmath>

namespace setsift {

PairScorer::PairScorer(const Problem& problem, bool magnitude, bool all_pairs, const Runner& runner)
    : genes_(problem.genes()), magnitude_(magnitude), all_pairs_(all_pairs) {
    constexpr std::size_t width = DoubleLanes::count;
    const Design& design = problem.design();
    Indices columns;
    for (std::size_t s = 0; s < design.strata().size(); ++s) {
        Indices members(design.strata()[s].begin(), design.strata()[s].end());
        const auto references = std::stable_partition(
            members.begin(), members.end(), [&](std::size_t i) { return design.variables().response[i] == 1; });
        const Stratum stratum{samples_.size(), static_cast<std::size_t>(references - members.begin()), members.size(),
                              strips_.size()};
        for (std::size_t i = 0; i < stratum.size; ++i) {
            samples_.push_back(members[i]);
            columns.push_back(static_cast<std::uint32_t>(groups_ * width + i));
            for (std::size_t group = 0; group < pieces_of(partners(stratum, i, !all_pairs), width); ++group) {
                strips_.push_back({columns.back(), static_cast<std::uint32_t>(groups_ + group)});
            }
        }
        strata_.push_back(stratum);
        groups_ += pieces_of(stratum.size, width);
    }
    strips_.resize(pieces_of(strips_.size(), kernels::strips_at_once) * kernels::strips_at_once);

    values_.resize(genes_ * groups_);
    for (std::size_t gene = 0; gene < genes_; ++gene) {
        const NumberSpan row = problem.values().row(gene);
        for (std::size_t i = 0; i < samples_.size(); ++i)
            values_[gene * groups_ + columns[i] / width][columns[i] % width] = row[samples_[i]];
    }
    everything_.resize(strips_.size());
    const Indices all_genes = first_indices(genes_);
    const std::size_t grain = kernels::strips_at_once * std::clamp<std::size_t>(strips_.size() / 16, 1, 256);
    runner.for_ranges("pairs of samples", strips_.size(), grain, [&](std::size_t first, std::size_t last) {
        kernels::sum_pair_differences(values_, groups_, all_genes, std::span(strips_).subspan(first, last - first),
                                      magnitude_, std::span(everything_).subspan(first, last - first));
    });
}

void PairScorer::score(Members set, Scores& scores) const {
    scores.sums.resize(strips_.size());
    for (auto* column : {&scores.t, &scores.df, &scores.z}) column->resize(strips_.size());
    kernels::sum_pair_differences(values_, groups_, set, strips_, magnitude_, scores.sums);
    kernels::pair_scores(scores.sums, set.size(), everything_, genes_, scores.t, scores.df, scores.z);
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
