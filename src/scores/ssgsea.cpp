#include <cmath>

#include "data/matrix_ops.hpp"
#include "kernels/sort.hpp"
#include "scores/rank_scores.hpp"
#include "stats/summary.hpp"

namespace setsift {

// The sum of the walk over all G positions has a closed form. With R a gene's rank, w = R^(1/4) and c = G - position,
// it is sum(w c)/sum(w) - (G(G + 1)/2 - sum(c))/(G - m), where the sums run over the set.
void score_ssgsea(const Matrix& values, const SetIndex& sets, const Runner& runner, Matrix& scores) {
    const std::size_t genes = values.rows.size();
    Numbers weight_of_rank(genes + 1);
    for (std::size_t rank = 1; rank <= genes; ++rank) weight_of_rank[rank] = std::sqrt(std::sqrt(real(rank)));

    runner.for_ranges("scoring", values.columns.size(), DoubleLanes::count, [&](std::size_t first, std::size_t last) {
        const std::vector<Numbers> columns = some_columns(values, first, last - first);
        std::vector<DoubleLanes> weights(genes);
        std::vector<DoubleLanes> heights(genes);
        for (std::size_t lane = 0; lane < columns.size(); ++lane) {
            const Numbers& column = columns[lane];
            const Indices order = kernels::sorted_order(column, true);
            const auto value = [&](std::size_t position) { return column[order[position]]; };
            for_each_run(genes, value, [&](std::size_t start, std::size_t end) {
                const std::size_t rank =
                    (2 * genes + 1 - start - end) / 2;  // The tie's mean rank, truncated as in the original.
                for (std::size_t position = start; position < end; ++position) {
                    weights[order[position]][lane] = weight_of_rank[rank];
                    heights[order[position]][lane] = real(genes - position);
                }
            });
        }
        std::array<std::vector<DoubleLanes>, 3> sums;
        for (auto& own : sums) own.resize(sets.size());
        kernels::sum_rows_by_set(weights, sets, sums[0]);
        kernels::sum_rows_by_set(heights, sets, sums[1]);
        for (std::size_t gene = 0; gene < genes; ++gene)
            std::ranges::transform(heights[gene].values, weights[gene].values, heights[gene].data(), std::multiplies());
        kernels::sum_rows_by_set(heights, sets, sums[2]);
        for (std::size_t set = 0; set < sets.size(); ++set) {
            const double others = real(std::max<std::size_t>(genes - sets[set].size(), 1));
            for (std::size_t lane = 0; lane < columns.size(); ++lane) {
                scores.row(set)[first + lane] =
                    sums[2][set][lane] / sums[0][set][lane] - (real(triangle(genes)) - sums[1][set][lane]) / others;
            }
        }
    });
    const auto [least, most, missing] = extent_of(scores.values);
    for (double& score : scores.values) score /= most > least ? most - least : 1;
}

}  // namespace setsift
