// Included once for each instruction set, hence the toggling guard.
#if defined(SETSIFT_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SETSIFT_SIMD_INL
#undef SETSIFT_SIMD_INL
#else
#define SETSIFT_SIMD_INL
#endif

#include <hwy/highway.h>

#include <limits>
#include <numbers>

#include "kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One vector covers all or part of a `LanesOf`; kernels step through it by `f32_step` or `f64_step`.
inline constexpr hn::CappedTag<float, Lanes::count> f32;
inline constexpr hn::CappedTag<std::int32_t, Lanes::count> i32;
inline constexpr hn::CappedTag<double, DoubleLanes::count> f64;
inline constexpr std::size_t f32_step = hn::MaxLanes(f32);
inline constexpr std::size_t f64_step = hn::MaxLanes(f64);
using F32 = hn::Vec<decltype(f32)>;
using I32 = hn::Vec<decltype(i32)>;
using F64 = hn::Vec<decltype(f64)>;

HWY_INLINE F32 all(float value) {
    return hn::Set(f32, value);
}
HWY_INLINE F64 all(double value) {
    return hn::Set(f64, value);
}
HWY_INLINE F32 load(const Lanes& lanes, std::size_t at) {
    return hn::Load(f32, lanes.data() + at);
}
HWY_INLINE F64 load(const DoubleLanes& lanes, std::size_t at) {
    return hn::Load(f64, lanes.data() + at);
}
HWY_INLINE void store(F32 value, Lanes& lanes, std::size_t at) {
    hn::Store(value, f32, lanes.data() + at);
}
HWY_INLINE void store(F64 value, DoubleLanes& lanes, std::size_t at) {
    hn::Store(value, f64, lanes.data() + at);
}

/// Sums the lanes as one fixed tree.
template <class T>
HWY_INLINE T sum_of_lanes(LanesOf<T> lanes) {
#pragma GCC unroll 4
    for (std::size_t half = LanesOf<T>::count / 2; half > 0; half /= 2) {
        for (std::size_t i = 0; i < half; ++i) lanes[i] += lanes[i + half];
    }
    return lanes[0];
}

/// Eight interleaved partial sums, whatever the vector width.
HWY_INLINE double inline_dot(const double* a, const double* b, std::size_t length) {
    const std::size_t whole = length / DoubleLanes::count * DoubleLanes::count;
    DoubleLanes sums;
    for (std::size_t at = 0; at < DoubleLanes::count; at += f64_step) {
        F64 sum = all(0.0);
        for (std::size_t i = at; i < whole; i += DoubleLanes::count)
            sum += hn::LoadU(f64, a + i) * hn::LoadU(f64, b + i);
        store(sum, sums, at);
    }
    double rest = 0;
    for (std::size_t i = whole; i < length; ++i) rest += a[i] * b[i];
    return sum_of_lanes(sums) + rest;
}

// Highway's own Log and Exp fuse multiply-adds where the CPU can, so their last bits differ between machines.

template <class D>
struct FloatLayout {
    using T = hn::TFromD<D>;
    static constexpr int mantissa_bits = std::numeric_limits<T>::digits - 1;
    static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
    /// Adding this rounds to a whole number, which then sits in the low bits.
    static constexpr T shifter = static_cast<T>(std::uint64_t{1} << mantissa_bits);
};

/// ln x for normal x > 0: with x = 2^e m and s = (m - 1)/(m + 1), ln m = 2 (s + s^3/3 + s^5/5 + ...).
template <class D, class V>
HWY_INLINE V logarithm(D d, V x) {
    using Layout = FloatLayout<D>;
    using T = typename Layout::T;
    const hn::RebindToUnsigned<D> bits;
    const V one = hn::Set(d, T(1));
    const V shifter = hn::Set(d, Layout::shifter);
    const auto root_half = hn::BitCast(bits, hn::Set(d, std::numbers::sqrt2_v<T> / 2));
    const auto exponent =
        hn::ShiftRight<Layout::mantissa_bits>(hn::BitCast(bits, x) + (hn::BitCast(bits, one) - root_half));
    const V m =
        hn::BitCast(d, hn::BitCast(bits, x) + hn::BitCast(bits, one) - hn::ShiftLeft<Layout::mantissa_bits>(exponent));
    const V e = hn::Or(hn::BitCast(d, exponent), shifter) - hn::Set(d, Layout::shifter + Layout::bias);
    const V s = (m - one) / (m + one);
    const V square = s * s;
    V series = hn::Zero(d);
#pragma GCC unroll 16
    for (int k = sizeof(T) == 4 ? 9 : 19; k > 0; k -= 2)
        series = series * square + hn::Set(d, T(2) / static_cast<T>(k));
    return s * series + e * hn::Set(d, std::numbers::ln2_v<T>);
}

/// e^x, with x held to the range of normal results: 2^n times a Taylor series on |x - n ln 2| <= ln 2 / 2.
template <class D, class V>
HWY_INLINE V exponential(D d, V x) {
    using Layout = FloatLayout<D>;
    using T = typename Layout::T;
    constexpr int degree = sizeof(T) == 4 ? 6 : 11;
    constexpr auto inverse_factorials = [] {
        std::array<T, degree + 1> terms{1};
        for (std::size_t k = 1; k < terms.size(); ++k) terms[k] = terms[k - 1] / static_cast<T>(k);
        return terms;
    }();
    const V limit = hn::Set(d, static_cast<T>(Layout::bias - 2));
    const V power = hn::Min(hn::Max(x * hn::Set(d, std::numbers::log2e_v<T>), hn::Neg(limit)), limit);
    const V shifter = hn::Set(d, Layout::shifter + Layout::bias);
    const V shifted = power + shifter;
    const V rest = (power - (shifted - shifter)) * hn::Set(d, std::numbers::ln2_v<T>);
    V series = hn::Set(d, inverse_factorials[degree]);
#pragma GCC unroll 16
    for (int k = degree - 1; k >= 0; --k) series = series * rest + hn::Set(d, inverse_factorials[k]);
    return series *
           hn::BitCast(d, hn::ShiftLeft<Layout::mantissa_bits>(hn::BitCast(hn::RebindToUnsigned<D>(), shifted)));
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
