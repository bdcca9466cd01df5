#include "kernels/vectors.hpp"

#include <cmath>

#include "kernels/network.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/vectors.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void sort_lanes(std::span<DoubleLanes> rows) {
    for (std::size_t run = 1; run < rows.size(); run *= 2) {
        merge_runs(run, rows.size(), [&](std::size_t low, std::size_t high) HWY_ATTR {
            for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
                const F64 a = load(rows[low], at);
                const F64 b = load(rows[high], at);
                store(hn::Min(a, b), rows[low], at);
                store(hn::Max(b, a), rows[high], at);
            }
        });
    }
}

void sum_rows_by_set(std::span<const DoubleLanes> rows, const SetIndex& sets, std::span<DoubleLanes> out) {
    for (std::size_t set = 0; set < sets.size(); ++set) {
        for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
            F64 sum = all(0.0);
            for (const std::uint32_t row : sets[set]) sum += load(rows[row], at);
            store(sum, out[set], at);
        }
    }
}

double dot(std::span<const double> a, std::span<const double> b) {
    return inline_dot(a.data(), b.data(), a.size());
}

void add_scaled(std::span<double> target, double factor, std::span<const double> values) {
    std::size_t i = 0;
    for (; i + f64_step <= target.size(); i += f64_step) {
        hn::StoreU(hn::LoadU(f64, target.data() + i) + all(factor) * hn::LoadU(f64, values.data() + i), f64,
                   target.data() + i);
    }
    for (; i < target.size(); ++i) target[i] += factor * values[i];
}

void extent_of(std::span<const double> values, Extent& extent) {
    F64 least = all(HUGE_VAL);
    F64 most = all(-HUGE_VAL);
    std::size_t present = 0;
    std::size_t i = 0;
    for (; i + f64_step <= values.size(); i += f64_step) {
        const F64 own = hn::LoadU(f64, values.data() + i);
        const auto is_number = own >= all(-HUGE_VAL);
        present += hn::CountTrue(f64, is_number);
        least = hn::Min(least, hn::IfThenElse(is_number, own, all(HUGE_VAL)));
        most = hn::Max(most, hn::IfThenElse(is_number, own, all(-HUGE_VAL)));
    }
    double low = hn::GetLane(hn::MinOfLanes(f64, least));
    double high = hn::GetLane(hn::MaxOfLanes(f64, most));
    for (; i < values.size(); ++i) {
        present += static_cast<std::size_t>(!std::isnan(values[i]));
        low = std::min(low, values[i]);
        high = std::max(high, values[i]);
    }
    extent = {low + 0.0, high + 0.0, values.size() - present};  // The sign of a zero would depend on the lanes.
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(sort_lanes);
void sort_lanes(std::span<DoubleLanes> rows) {
    HWY_DYNAMIC_DISPATCH(sort_lanes)(rows);
}

HWY_EXPORT(sum_rows_by_set);
void sum_rows_by_set(std::span<const DoubleLanes> rows, const SetIndex& sets, std::span<DoubleLanes> out) {
    HWY_DYNAMIC_DISPATCH(sum_rows_by_set)(rows, sets, out);
}

HWY_EXPORT(extent_of);
Extent extent_of(std::span<const double> values) {
    Extent extent{};
    HWY_DYNAMIC_DISPATCH(extent_of)(values, extent);
    return extent;
}

HWY_EXPORT(dot);
double dot(std::span<const double> a, std::span<const double> b) {
    return HWY_DYNAMIC_DISPATCH(dot)(a, b);
}

HWY_EXPORT(add_scaled);
void add_scaled(std::span<double> target, double factor, std::span<const double> values) {
    HWY_DYNAMIC_DISPATCH(add_scaled)(target, factor, values);
}

}  // namespace setsift::kernels
#endif
