#include "kernels/set_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/set_sums.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void sum_by_set(std::span<const Lanes> values, const SetIndex& sets, bool divide, std::span<Lanes> out) {
    constexpr std::size_t parts = Lanes::count / f32_step;
    for (std::size_t set = 0; set < sets.size(); ++set) {
        const Members members = sets[set];
        F32 even[parts];
        F32 odd[parts];
        const std::size_t unpaired = members.size() % 2;
        for (std::size_t part = 0; part < parts; ++part) {
            even[part] = unpaired == 1 ? load(values[members[0]], part * f32_step) : all(0.0F);
            odd[part] = all(0.0F);
        }
        for (std::size_t i = unpaired; i < members.size(); i += 2) {
            for (std::size_t part = 0; part < parts; ++part) {
                even[part] += load(values[members[i]], part * f32_step);
                odd[part] += load(values[members[i + 1]], part * f32_step);
            }
        }
        for (std::size_t part = 0; part < parts; ++part) {
            const F32 sum = even[part] + odd[part];
            store(divide ? load(out[set], part * f32_step) / hn::Max(sum, all(1e-30F)) : sum, out[set],
                  part * f32_step);
        }
    }
}

/// The mean and standard deviation of one sign's part of t over the catalogue.
struct CatalogueSide {
    F32 sum;
    F32 squares;
    F32 mean;
    F32 per_sd;

    void add(F32 part, float copies) {
        sum += all(copies) * part;
        squares += all(copies) * part * part;
    }

    void finish(float count) {
        const F32 variance = (squares - sum * sum / all(count)) / all(std::max(count - 1, 1.0F));
        mean = sum / all(count);
        per_sd = hn::IfThenElseZero(variance > all(0.0F), all(1.0F) / hn::Sqrt(hn::Max(variance, all(1e-30F))));
    }
};

void maxmean_by_set(std::span<const Lanes> t, Members genes, Members popularity, const SetIndex& sets,
                    std::span<Lanes> out) {
    const F32 zero = all(0.0F);
    for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
        CatalogueSide positive{zero, zero, zero, zero};
        CatalogueSide negative = positive;
        std::size_t count = 0;
        for (const std::uint32_t gene : genes) {
            positive.add(hn::Max(load(t[gene], at), zero), static_cast<float>(popularity[gene]));
            negative.add(hn::Max(hn::Neg(load(t[gene], at)), zero), static_cast<float>(popularity[gene]));
            count += popularity[gene];
        }
        positive.finish(static_cast<float>(count));
        negative.finish(static_cast<float>(count));
        for (std::size_t set = 0; set < sets.size(); ++set) {
            F32 above = zero;
            F32 below = zero;
            for (const std::uint32_t gene : sets[set]) {
                above += hn::Max(load(t[gene], at), zero);
                below -= hn::Min(load(t[gene], at), zero);
            }
            const F32 per_member = all(1 / static_cast<float>(sets[set].size()));
            const F32 a = (above * per_member - positive.mean) * positive.per_sd;
            const F32 b = (below * per_member - negative.mean) * negative.per_sd;
            store(hn::IfThenElse(b > a, hn::Neg(b), a), out[set], at);
        }
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(sum_by_set);
void sum_by_set(std::span<const Lanes> values, const SetIndex& sets, bool divide, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(sum_by_set)(values, sets, divide, out);
}

HWY_EXPORT(maxmean_by_set);
void maxmean_by_set(std::span<const Lanes> t, Members genes, Members popularity, const SetIndex& sets,
                    std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(maxmean_by_set)(t, genes, popularity, sets, out);
}

}  // namespace setsift::kernels
#endif
