#include "methods/gsea_metric.hpp"

#include <cmath>

namespace setsift {
namespace {

constexpr double origin_shift = 1e-8;  // The original adds this to every value.

bool is_ratio(GseaMetric metric) {
    return metric == GseaMetric::ratio || metric == GseaMetric::log2_ratio;
}

}  // namespace

GeneMetric::GeneMetric(const Problem& problem, GseaMetric metric) : problem_(problem), metric_(metric) {
    const Design& design = problem.design();
    if (!design.two_classes()) return;
    scale_ = {.cases = static_cast<float>(design.cases()),
              .references = static_cast<float>(design.samples() - design.cases()),
              .response_norm = static_cast<float>(design.response_norm()),
              .df = static_cast<float>(design.residual_df())};
    for (std::size_t gene = 0; gene < problem.genes(); ++gene) {
        scale_.mean.push_back(static_cast<float>(problem.fits().mean[gene] + origin_shift));
        scale_.root.push_back(static_cast<float>(std::sqrt(problem.fits().total[gene])));
        if (!is_ratio(metric)) continue;
        if (const double least = std::ranges::min(problem.values().row(gene)); least <= 0) {
            refuse(
                "gsea: a ratio of classes needs positive values on a linear scale, but gene {} has {}; use "
                "--gsea-metric difference on logs",
                quote(problem.values().rows[gene]), least);
        }
    }
}

GeneNeeds GeneMetric::needs() const {
    return {.all_genes = true,
            .case_squares =
                problem_.design().plain() && (metric_ == GseaMetric::signal_to_noise || metric_ == GseaMetric::t)};
}

void GeneMetric::score(const Panel& panel, std::span<Lanes> out) const {
    if (!problem_.design().two_classes()) return kernels::partial_correlation(panel, false, out);
    kernels::class_metric(panel, scale_, metric_, out);
}

double GeneMetric::observed(std::size_t gene) const {
    const GeneFits& fits = problem_.fits();
    const Design& design = problem_.design();
    const double difference = fits.difference[gene];
    if (!design.two_classes())
        return fits.total[gene] > 0 ? difference * design.response_norm() / std::sqrt(fits.total[gene]) : 0;
    if (metric_ == GseaMetric::difference) return difference;

    const std::array<double, 2> sizes{scale_.references, scale_.cases};
    const std::array offsets{-difference * sizes[1] / real(design.samples()),
                             difference * sizes[0] / real(design.samples())};
    const std::array means{fits.mean[gene] + origin_shift + offsets[0], fits.mean[gene] + origin_shift + offsets[1]};
    if (is_ratio(metric_)) {
        const double ratio = std::max(means[1], 1e-15) / std::max(means[0], 1e-15);
        return metric_ == GseaMetric::ratio ? ratio : std::log2(ratio);
    }
    std::array<double, 2> squares{};
    const NumberSpan residuals = problem_.residuals(gene);
    for (std::size_t sample = 0; sample < residuals.size(); ++sample) {
        const auto label = static_cast<std::size_t>(design.variables().response[sample]);
        squares[label] += square(residuals[sample] - offsets[label]);
    }
    std::array<double, 2> deviations{};
    for (std::size_t label = 0; label < 2; ++label) {
        const double spread =
            design.plain() ? squares[label] / (sizes[label] - 1) : fits.unexplained[gene] / real(design.residual_df());
        deviations[label] = std::max({std::sqrt(spread), 0.2 * std::abs(means[label]), 1e-15});
    }
    return difference / (metric_ == GseaMetric::t
                             ? std::sqrt(square(deviations[0]) / sizes[0] + square(deviations[1]) / sizes[1])
                             : deviations[0] + deviations[1]);
}

Numbers GeneMetric::observed() const {
    Numbers scores(problem_.genes());
    for (std::size_t gene = 0; gene < scores.size(); ++gene) scores[gene] = observed(gene);
    return scores;
}

}  // namespace setsift
