#include "classify/learners.hpp"

namespace setsift {

Numbers Neighbours::score(const Matrix& features) const {
    const std::size_t known = labels.size();
    Numbers distances(features.columns.size() * known);
    for (std::size_t feature = 0; feature < features.rows.size(); ++feature) {
        const NumberSpan training = NumberSpan(values).subspan(feature * known, known);
        const auto [least, most] = extremes(training);
        double* distance = distances.data();
        for (const double value : features.row(feature)) {
            const double range = std::max(most, value) - std::min(least, value);
            const double scale = range > 0 ? 1 / range : 0;
            for (std::size_t i = 0; i < known; ++i) distance[i] += square((training[i] - value) * scale);
            distance += known;
        }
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
