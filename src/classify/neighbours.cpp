#include "classify/learners.hpp"

namespace setsift {

Numbers Neighbours::score(const Matrix& features) const {
    return vote(values, features);
}

Numbers Neighbours::vote(NumberSpan known_values, const Matrix& features) const {
    const std::size_t known = labels.size();
    Numbers distances(features.columns.size() * known);
    constexpr std::size_t band = 16;  // Features that stay in cache while every sample meets them.
    for (std::size_t first = 0; first < features.rows.size(); first += band) {
        const std::size_t count = std::min(band, features.rows.size() - first);
        const NumberSpan training = known_values.subspan(first * known, count * known);
        std::array<kernels::Extent, band> extents{};
        for (std::size_t i = 0; i < count; ++i) extents[i] = extent_of(training.subspan(i * known, known));
        for (std::size_t sample = 0; sample < features.columns.size(); ++sample) {
            std::array<double, band> own{};
            std::array<double, band> scales{};
            for (std::size_t i = 0; i < count; ++i) {
                own[i] = features.row(first + i)[sample];
                const double range = std::max(extents[i].most, own[i]) - std::min(extents[i].least, own[i]);
                scales[i] = range > 0 ? 1 / range : 0;
            }
            kernels::add_squared_gaps(std::span(distances).subspan(sample * known, known), training,
                                      std::span(own).first(count), scales);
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
