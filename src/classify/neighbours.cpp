#include "classify/learners.hpp"

#include "kernels/rows.hpp"

namespace setsift {

Numbers Neighbours::score(const Matrix& features) const {
    return vote(values, features);
}

Numbers Neighbours::vote(NumberSpan known_values, const Matrix& features) const {
    const std::size_t known = labels.size();
    Numbers distances(features.columns.size() * known);
    constexpr std::size_t band = 24;
    const Indices every_feature = first_indices(features.rows.size());
    std::vector<kernels::Gauge> gauges(band * features.columns.size());
    for (std::size_t first = 0; first < every_feature.size(); first += band) {
        const kernels::ChosenRows rows{
            known_values, known, Members(every_feature).subspan(first, std::min(band, every_feature.size() - first))};
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto [least, most, missing] = extent_of({rows[row], known});
            kernels::Gauge* gauge = gauges.data() + row;
            for (std::size_t sample = 0; sample < features.columns.size(); ++sample) {
                const double value = features.row(first + row)[sample];
                const double range = std::max(most, value) - std::min(least, value);
                gauge[sample * rows.size()] = {value, range > 0 ? 1 / range : 0};
            }
        }
        kernels::add_squared_gaps(rows, gauges, distances);
    }

    Numbers scores;
    for (std::size_t sample = 0; sample < features.columns.size(); ++sample) {
        const NumberSpan own = NumberSpan(distances).subspan(sample * known, known);
        Numbers sorted(own.begin(), own.end());
        const double limit = select(sorted, std::min(k, known) - 1) * (1 + 1e-12);
        double voters = 0;
        double margin = 0;
        for (std::size_t i = 0; i < known; ++i) {
            voters += real(own[i] <= limit);
            margin += own[i] <= limit ? 2 * labels[i] - 1 : 0;
        }
        scores.push_back(margin / (voters + 2 / real(known)));
    }
    return scores;
}

}  // namespace setsift
