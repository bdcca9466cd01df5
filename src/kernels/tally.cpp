#include "kernels/tally.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tally.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void tally(std::span<const Lanes> batch, std::size_t used, std::span<const float> observed, std::span<Tally> out) {
    const std::size_t sets = observed.size();
    const F32 zero = all(0.0F);
    for (std::size_t set = 0; set < sets; ++set) {
        const float margin = tie_tolerance * std::abs(observed[set]);
        const F32 low = all(observed[set] - margin);
        const F32 high = all(observed[set] + margin);
        Tally counts;
        Lanes sums;
        Lanes squares;
        Lanes positives;
        for (std::size_t at = 0; at < Lanes::count; at += f32_step) {
            F32 sum = zero;
            F32 square = zero;
            F32 positive = zero;
            for (std::size_t panel = 0, lane = at; lane < used; ++panel, lane += Lanes::count) {
                const auto valid = hn::FirstN(f32, std::min(used - lane, f32_step));
                const F32 value = hn::IfThenElseZero(valid, load(batch[panel * sets + set], at));
                counts.at_least += static_cast<std::uint32_t>(hn::CountTrue(f32, hn::And(valid, value >= low)));
                counts.at_most += static_cast<std::uint32_t>(hn::CountTrue(f32, hn::And(valid, value <= high)));
                counts.non_negative += static_cast<std::uint32_t>(hn::CountTrue(f32, hn::And(valid, value >= zero)));
                sum += value;
                square += value * value;
                positive += hn::Max(value, zero);
            }
            store(sum, sums, at);
            store(square, squares, at);
            store(positive, positives, at);
        }
        counts.sum = sum_of_lanes(sums);
        counts.squares = sum_of_lanes(squares);
        counts.positive_sum = sum_of_lanes(positives);
        out[set] = counts;
    }
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(tally);
void tally(std::span<const Lanes> batch, std::size_t used, std::span<const float> observed, std::span<Tally> out) {
    HWY_DYNAMIC_DISPATCH(tally)(batch, used, observed, out);
}

}  // namespace setsift::kernels
#endif
