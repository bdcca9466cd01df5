#include "data/matrix_ops.hpp"
#include "kernels/enrichment.hpp"
#include "kernels/sort.hpp"
#include "scores/kernel_cdf.hpp"
#include "scores/rank_scores.hpp"

namespace setsift {

void score_gsva(Matrix values, const SetIndex& sets, const Runner& runner, Matrix& scores) {
    const std::size_t genes = values.rows.size();
    const std::size_t samples = values.columns.size();
    // The original ranks the log odds of these levels, which gives the same order.
    runner.for_ranges("gene distributions", genes, 64, [&](std::size_t first, std::size_t last) {
        KernelCdf cdf;
        for (std::size_t gene = first; gene < last; ++gene) cdf.evaluate(values.row(gene), values.row(gene));
    });
    runner.for_each("scoring", pieces_of(samples, Lanes::count), [&](std::size_t panel, std::size_t) {
        const std::vector<Numbers> columns = some_columns(values, panel * Lanes::count, Lanes::count);
        std::vector<Lanes> positions(genes);
        for (std::size_t lane = 0; lane < columns.size(); ++lane) {
            float position = 0;
            for (const std::uint32_t gene : kernels::sorted_order(columns[lane], true))
                positions[gene][lane] = position++;
        }
        std::vector<Lanes> steps = positions;
        for (Lanes& lanes : steps) {
            for (float& step : lanes.values) step = static_cast<float>(genes) / 2 - step;
        }
        std::vector<Lanes> sorting;
        std::vector<Lanes> walks(sets.size());
        kernels::enrichment_by_set(positions, steps, genes, sets, kernels::WalkScore::peak_plus_trough, sorting, walks);
        for (std::size_t set = 0; set < sets.size(); ++set) {
            std::copy_n(walks[set].data(), std::min(Lanes::count, samples - panel * Lanes::count),
                        scores.row(set).data() + panel * Lanes::count);
        }
    });
}

}  // namespace setsift
