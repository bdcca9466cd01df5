#include "scores/linear_features.hpp"

#include "stats/principal.hpp"

namespace setsift {

void LinearFeature::evaluate(const Matrix& values, std::span<double> out) const {
    std::ranges::fill(out, -offset);
    for (std::size_t i = 0; i < genes.size(); ++i) add_scaled(out, weights[i], values.row(genes[i]));
}

LinearFeature mean_feature(std::string name, Members genes) {
    return {std::move(name), {genes.begin(), genes.end()}, Numbers(genes.size(), 1 / real(genes.size())), 0};
}

LinearFeature svd_feature(std::string name, Members genes, const Matrix& values) {
    const std::size_t samples = values.columns.size();
    Numbers centred(genes.size() * samples);
    Numbers means;
    std::vector<NumberSpan> rows;
    for (const std::uint32_t gene : genes) {
        const std::span row = std::span(centred).subspan(rows.size() * samples, samples);
        const double centre = means.emplace_back(mean(values.row(gene)));
        std::ranges::transform(values.row(gene), row.begin(), [&](double value) { return value - centre; });
        rows.emplace_back(row);
    }
    Numbers weights = leading_direction(rows);
    const double offset = dot(weights, means);
    return {std::move(name), {genes.begin(), genes.end()}, std::move(weights), offset};
}

Matrix evaluate(std::span<const LinearFeature> features, const Matrix& values) {
    Matrix result{{}, values.columns, Numbers(features.size() * values.columns.size())};
    result.rows.reserve(features.size());
    for (const LinearFeature& feature : features) {
        feature.evaluate(values, result.row(result.rows.size()));
        result.rows.push_back(feature.name);
    }
    return result;
}

}  // namespace setsift
