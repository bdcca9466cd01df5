#include "kernels/mixture.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/mixture.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

void sum_posteriors(std::span<const DoubleLanes> values, std::size_t count, LogOdds odds, PosteriorSums& sums) {
    constexpr std::size_t logs_every = 512;  // A product of this many factors below 2 cannot overflow.
    std::array<DoubleLanes, 4> totals;
    for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
        const F64 one = all(1.0);
        F64 p = all(0.0);
        F64 px = p;
        F64 pxx = p;
        F64 gain = p;
        F64 product = one;
        for (std::size_t i = 0, first = at; i < values.size(); ++i, first += DoubleLanes::count) {
            const F64 x = load(values[i], at);
            F64 log_odds = (all(odds.a) * x + all(odds.b)) * x + all(odds.c);
            if (first + f64_step > count)
                log_odds = hn::IfThenElse(hn::FirstN(f64, count - std::min(count, first)), log_odds, all(-100.0));
            const F64 lesser = exponential(f64, hn::Max(hn::Neg(hn::Abs(log_odds)), all(-100.0)));
            const F64 posterior = hn::IfThenElse(log_odds > all(0.0), one, lesser) / (one + lesser);
            p += posterior;
            px += posterior * x;
            pxx += posterior * x * x;
            gain += hn::Max(log_odds, all(0.0));
            product *= one + lesser;
            if (i % logs_every + 1 == logs_every) {
                gain += logarithm(f64, product);
                product = one;
            }
        }
        store(p, totals[0], at);
        store(px, totals[1], at);
        store(pxx, totals[2], at);
        store(gain + logarithm(f64, product), totals[3], at);
    }
    sums = {sum_of_lanes(totals[0]), sum_of_lanes(totals[1]), sum_of_lanes(totals[2]), sum_of_lanes(totals[3])};
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(sum_posteriors);
void sum_posteriors(std::span<const DoubleLanes> values, std::size_t count, LogOdds odds, PosteriorSums& sums) {
    HWY_DYNAMIC_DISPATCH(sum_posteriors)(values, count, odds, sums);
}

}  // namespace setsift::kernels
#endif
