#include "scores/linear_features.hpp"

#include "stats/principal.hpp"

namespace setsift {

void LinearFeature::evaluate(const Matrix& values, std::span<double> out) const {
    kernels::combine_rows({values.values, values.columns.size(), genes}, weights, -offset, out);
}

LinearFeature mean_feature(std::string name, Members genes) {
    return {std::move(name), {genes.begin(), genes.end()}, Numbers(genes.size(), 1 / real(genes.size())), 0};
}

LinearFeature svd_feature(std::string name, Members genes, const Matrix& values) {
    const std::size_t samples = values.columns.size();
    Numbers centred(genes.size() * samples);
    Numbers means;
    for (const std::uint32_t gene : genes) {
        const std::span row = std::span(centred).subspan(means.size() * samples, samples);
        const double centre = means.emplace_back(mean(values.row(gene)));
        std::ranges::transform(values.row(gene), row.begin(), [&](double value) { return value - centre; });
    }
    Numbers weights = leading_direction({centred, samples, first_indices(genes.size())});
    const double offset = dot(weights, means);
    return {std::move(name), {genes.begin(), genes.end()}, std::move(weights), offset};
}

Matrix evaluate(std::span<const LinearFeature> features, const Matrix& values) {
    Matrix result{{}, values.columns, blank_values(features.size() * values.columns.size())};
    result.rows.reserve(features.size());
    for (const LinearFeature& feature : features) {
        feature.evaluate(values, result.row(result.rows.size()));
        result.rows.push_back(feature.name);
    }
    return result;
}

}  // namespace setsift
