#include "methods/gsea_fdr.hpp"

#include <cmath>

namespace setsift {
namespace {

/// Shares are summed as whole multiples of this, so that the order of the draws cannot matter.
constexpr double share_unit = 0x1p-34;

/// Counts how many observed |NES| of a sign a value reaches. Slots 0..N are the negative side's counts, and the rest
/// the positive side's. A fine grid gives the answer for most values without a search.
class Thresholds {
public:
    explicit Thresholds(std::span<const float> observed) {
        for (std::size_t side = 0; side < 2; ++side) {
            first_slot_[side] = static_cast<std::uint32_t>(levels_.size());
            for (const float nes : observed) {
                if ((nes >= 0) == (side == 1)) levels_.push_back(std::abs(nes) * (1 - kernels::tie_tolerance));
            }
            std::sort(levels_.begin() + first_slot_[side], levels_.end());
            levels_.push_back(HUGE_VALF);
            for (std::uint32_t cell = 0, slot = first_slot_[side]; cell < cells; ++cell) {
                while (levels_[slot] <= static_cast<float>(cell) / per_unit) ++slot;
                grid_.push_back(slot);
            }
        }
    }

    std::size_t slots() const { return levels_.size(); }
    std::size_t first_slot(std::size_t side) const { return first_slot_[side]; }

    std::uint32_t slot(std::size_t side, float magnitude) const {
        std::uint32_t slot =
            grid_[side * cells + static_cast<std::uint32_t>(std::min(magnitude * per_unit, cells - 1.0F))];
        slot += static_cast<std::uint32_t>(levels_[slot] <= magnitude);
        while (levels_[slot] <= magnitude) ++slot;
        return slot;
    }

private:
    static constexpr float per_unit = 8192;
    static constexpr std::uint32_t cells = 4 * 8192;

    std::vector<float> levels_;
    std::array<std::uint32_t, 2> first_slot_{};
    Indices grid_;
};

/// For each slot, summed over draws: the share of the side's sets that fall in it, and whether the side's extreme does.
struct Histogram {
    std::vector<std::uint64_t> shares;
    std::vector<std::uint64_t> extremes;
};

using Scales = std::vector<std::array<float, 2>>;

void add_panel(std::span<const Lanes> scores, std::size_t lanes, const Scales& scales, const Thresholds& thresholds,
               Histogram& histogram) {
    std::array<std::uint32_t, Lanes::count> positives{};
    for (const Lanes& set : scores) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane)
            positives[lane] += static_cast<std::uint32_t>(set[lane] >= 0);
    }
    std::array<std::array<std::uint64_t, 2>, Lanes::count> shares{};
    std::array<std::array<std::uint32_t, 2>, Lanes::count> extremes{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t side = 0; side < 2; ++side) {
            const std::size_t count = side == 1 ? positives[lane] : scores.size() - positives[lane];
            shares[lane][side] =
                count == 0 ? 0 : static_cast<std::uint64_t>(std::llround(1 / (share_unit * real(count))));
        }
    }
    for (std::size_t set = 0; set < scores.size(); ++set) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto side = static_cast<std::size_t>(scores[set][lane] >= 0);
            const std::uint32_t slot = thresholds.slot(side, std::abs(scores[set][lane]) * scales[set][side]);
            histogram.shares[slot] += shares[lane][side];
            extremes[lane][side] = std::max(extremes[lane][side], slot);
        }
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t side = 0; side < 2; ++side)
            histogram.extremes[extremes[lane][side]] += shares[lane][side] > 0 ? 1 : 0;
    }
}

/// Each slot then counts what fell in it or above it, on its own side.
void accumulate_downwards(std::vector<std::uint64_t>& counts, const Thresholds& thresholds) {
    for (std::size_t slot = counts.size() - 1; slot > 0; --slot) {
        if (slot != thresholds.first_slot(1)) counts[slot - 1] += counts[slot];
    }
}

}  // namespace

SignedMeans::SignedMeans(const Null& null) {
    for (std::size_t set = 0; set < null.tallies.size(); ++set) {
        const Tally& tally = null.tallies[set];
        const auto scale = [&](double total, std::size_t count) {
            const double mean = count > 0 ? total / real(count) : std::abs(null.observed[set]);
            return mean > 1e-9 ? 1 / mean : 0;
        };
        scales_.push_back({scale(tally.positive_sum - tally.sum, null.draws - tally.non_negative),
                           scale(tally.positive_sum, tally.non_negative)});
    }
}

ErrorRates gsea_error_rates(const PermutedStatistic& statistic, const Null& null, const SignedMeans& means,
                            const PermutationEngine& engine, std::size_t workers) {
    const std::size_t sets = null.observed.size();
    Scales scales;
    std::vector<float> observed_nes;
    std::vector<Lanes> observed_panel(sets);
    for (std::size_t set = 0; set < sets; ++set) {
        scales.push_back({static_cast<float>(means.scale(set, false)), static_cast<float>(means.scale(set, true))});
        observed_nes.push_back(null.observed[set] * scales[set][null.observed[set] >= 0 ? 1 : 0]);
        observed_panel[set][0] = null.observed[set];
    }
    const Thresholds thresholds(observed_nes);
    const Histogram empty{std::vector<std::uint64_t>(thresholds.slots()),
                          std::vector<std::uint64_t>(thresholds.slots())};
    std::vector<Histogram> partial(workers, empty);
    engine.revisit(statistic, null, [&](std::span<const Lanes> scores, std::size_t lanes, std::size_t worker) {
        add_panel(scores, lanes, scales, thresholds, partial[worker]);
    });

    Histogram observed = empty;
    add_panel(observed_panel, 1, scales, thresholds, observed);
    Histogram drawn = null.enumerated ? empty : observed;
    for (const Histogram& part : partial) {
        std::ranges::transform(drawn.shares, part.shares, drawn.shares.begin(), std::plus());
        std::ranges::transform(drawn.extremes, part.extremes, drawn.extremes.begin(), std::plus());
    }
    for (auto* counts : {&observed.shares, &drawn.shares, &drawn.extremes}) accumulate_downwards(*counts, thresholds);

    ErrorRates rates;
    for (std::size_t set = 0; set < sets; ++set) {
        const std::size_t side = null.observed[set] >= 0 ? 1 : 0;
        const std::uint32_t slot = thresholds.slot(side, std::abs(observed_nes[set]));
        // GSEA's R script also counts the draws with no set of this sign, which halves q when there are few sets.
        const double draws = real(drawn.extremes[thresholds.first_slot(side)]);
        rates.fdr.push_back(
            observed_nes[set] == 0 ? 1 : std::min(1.0, real(drawn.shares[slot]) / draws / real(observed.shares[slot])));
        rates.fwer.push_back(real(drawn.extremes[slot]) / draws);
    }
    return rates;
}

}  // namespace setsift
