#include "kernels/gene_scores.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/gene_scores.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

/// Rounding leaves about this much of a gene that separates the classes perfectly.
constexpr float least_share = 1e-7F;
constexpr float tiny = 1e-30F;

HWY_INLINE F32 remaining(const Panel& panel, std::size_t gene, std::size_t at) {
    return panel.refitted.empty() ? all(1.0F) : hn::Max(all(1.0F) - load(panel.refitted[gene], at), all(least_share));
}

HWY_INLINE F32 unexplained(const Panel& panel, std::size_t gene, std::size_t at, F32 r) {
    return hn::Max(remaining(panel, gene, at) - r * r, all(least_share));
}

void add_squares(std::span<const Lanes> values, Members genes, Combine combine, std::span<Lanes> sums) {
    for (const std::uint32_t gene : genes) {
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const F32 value = load(values[gene], at);
            const F32 sum = combine == Combine::start ? value * value : value * value + load(sums[gene], at);
            store(combine == Combine::add_and_root ? hn::Sqrt(sum) : sum, sums[gene], at);
        }
    }
}

void weighted_share(const Panel& shared, Members genes, std::span<const float> weights, bool explained,
                    std::span<Lanes> out) {
    const Panel panel = shared;  // A copy cannot alias the output.
    for (const std::uint32_t gene : genes) {
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const F32 r = load(panel.correlation[gene], at);
            store(all(weights[gene]) * (explained ? r * r : remaining(panel, gene, at)), out[gene], at);
        }
    }
}

void moderated_t(const Panel& shared, Members genes, std::span<const float> fudge, float df, bool squared,
                 std::span<Lanes> out) {
    const Panel panel = shared;
    const F32 per_df = all(1 / df);
    for (const std::uint32_t gene : genes) {
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const F32 r = load(panel.correlation[gene], at);
            const F32 t = r / (hn::Sqrt(unexplained(panel, gene, at, r) * per_df) + all(fudge[gene]));
            store(squared ? t * t : t, out[gene], at);
        }
    }
}

void partial_correlation(const Panel& shared, bool magnitude, std::span<Lanes> out) {
    const Panel panel = shared;
    for (std::size_t gene = 0; gene < out.size(); ++gene) {
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            F32 r = load(panel.correlation[gene], at);
            if (!panel.refitted.empty()) r = r / hn::Sqrt(remaining(panel, gene, at));
            store(magnitude ? hn::Abs(r) : r, out[gene], at);
        }
    }
}

void class_metric(const Panel& shared, const ClassScale& scale, GseaMetric metric, std::span<Lanes> out) {
    const Panel panel = shared;
    const float samples = scale.cases + scale.references;
    const F32 case_share = all(scale.cases / samples);
    const F32 reference_share = all(scale.references / samples);
    const F32 per_case_df = all(1 / (scale.cases - 1));
    const F32 per_reference_df = all(1 / (scale.references - 1));
    const F32 per_df = all(1 / scale.df);
    const F32 per_norm = all(1 / scale.response_norm);
    const F32 per_case = all(1 / scale.cases);
    const F32 per_reference = all(1 / scale.references);
    const auto floored = [](F32 variance, F32 root, F32 mean) HWY_ATTR {
        return hn::Max(root * hn::Sqrt(hn::Max(variance, all(0.0F))), hn::Max(all(0.2F) * hn::Abs(mean), all(1e-15F)));
    };
    for (std::size_t gene = 0; gene < out.size(); ++gene) {
        const F32 root = all(scale.root[gene]);
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const F32 r = load(panel.correlation[gene], at);
            const F32 difference = r * (root * per_norm);
            const F32 case_mean = all(scale.mean[gene]) + difference * reference_share;
            const F32 reference_mean = all(scale.mean[gene]) - difference * case_share;
            F32 score = difference;
            if (metric == GseaMetric::ratio || metric == GseaMetric::log2_ratio) {
                score = hn::Max(case_mean, all(1e-15F)) / hn::Max(reference_mean, all(1e-15F));
                if (metric == GseaMetric::log2_ratio) score = logarithm(f32, score) * all(std::numbers::log2e_v<float>);
            } else if (metric != GseaMetric::difference) {
                F32 case_variance = unexplained(panel, gene, at, r) * per_df;
                F32 reference_variance = case_variance;
                if (!panel.case_squares.empty()) {
                    const F32 excess = load(panel.case_squares[gene], at);
                    case_variance = (case_share + excess - r * r * reference_share) * per_case_df;
                    reference_variance = (reference_share - excess - r * r * case_share) * per_reference_df;
                }
                const F32 a = floored(case_variance, root, case_mean);
                const F32 b = floored(reference_variance, root, reference_mean);
                score =
                    difference / (metric == GseaMetric::t ? hn::Sqrt(a * a * per_case + b * b * per_reference) : a + b);
            }
            store(score, out[gene], at);
        }
    }
}

void signed_power(std::span<Lanes> values, float power) {
    for (Lanes& lanes : values) {
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            const F32 value = load(lanes, at);
            const F32 raised = exponential(f32, all(power) * logarithm(f32, hn::Max(hn::Abs(value), all(tiny))));
            store(hn::CopySign(hn::IfThenZeroElse(raised < all(tiny), raised), value), lanes, at);
        }
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(add_squares);
void add_squares(std::span<const Lanes> values, Members genes, Combine combine, std::span<Lanes> sums) {
    HWY_DYNAMIC_DISPATCH(add_squares)(values, genes, combine, sums);
}

HWY_EXPORT(weighted_share);
void weighted_share(const Panel& panel, Members genes, std::span<const float> weights, bool explained,
                    std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(weighted_share)(panel, genes, weights, explained, out);
}

HWY_EXPORT(moderated_t);
void moderated_t(const Panel& panel, Members genes, std::span<const float> fudge, float df, bool squared,
                 std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(moderated_t)(panel, genes, fudge, df, squared, out);
}

HWY_EXPORT(partial_correlation);
void partial_correlation(const Panel& panel, bool magnitude, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(partial_correlation)(panel, magnitude, out);
}

HWY_EXPORT(class_metric);
void class_metric(const Panel& panel, const ClassScale& scale, GseaMetric metric, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(class_metric)(panel, scale, metric, out);
}

HWY_EXPORT(signed_power);
void signed_power(std::span<Lanes> values, float power) {
    HWY_DYNAMIC_DISPATCH(signed_power)(values, power);
}

}  // namespace setsift::kernels
#endif
