#include "kernels/enrichment.hpp"
#include "kernels/ranks.hpp"
#include "scores/kernel_cdf.hpp"
#include "scores/rank_scores.hpp"

namespace setsift {

void score_gsva(const Matrix& values, const SetIndex& sets, const Runner& runner, Matrix& scores) {
    const std::size_t genes = values.rows.size();
    const std::size_t samples = values.columns.size();
    // The original ranks the log odds of these, which gives the same order.
    std::vector<std::vector<Lanes>> panels(pieces_of(samples, Lanes::count), std::vector<Lanes>(genes));
    runner.for_ranges("gene distributions", genes, 64, [&](std::size_t first, std::size_t last) {
        KernelCdf cdf;
        Numbers levels(samples);
        for (std::size_t gene = first; gene < last; ++gene) {
            cdf.evaluate(values.row(gene), levels);
            for (std::size_t sample = 0; sample < samples; ++sample)
                panels[sample / Lanes::count][gene][sample % Lanes::count] = static_cast<float>(levels[sample] - 0.5);
        }
    });
    runner.for_each("scoring", panels.size(), [&](std::size_t panel, std::size_t) {
        std::vector<Lanes> positions = std::move(panels[panel]);
        kernels::RankScratch ranking;
        kernels::rank_lanes(positions, kernels::Ties::row_order, ranking, positions);
        std::vector<Lanes> steps = positions;
        for (Lanes& lanes : steps) {
            for (float& step : lanes.values) step = static_cast<float>(genes) / 2 - step;
        }
        std::vector<Lanes> sorting;
        std::vector<Lanes> walks(sets.size());
        kernels::enrichment_by_set(positions, steps, sets, kernels::WalkScore::peak_plus_trough, sorting, walks);
        for (std::size_t set = 0; set < sets.size(); ++set) {
            std::copy_n(walks[set].data(), std::min(Lanes::count, samples - panel * Lanes::count),
                        scores.row(set).data() + panel * Lanes::count);
        }
    });
}

}  // namespace setsift
