#include "kernels/product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/product.cpp"
#include <hwy/foreach_target.h>

#include "kernels/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace setsift::kernels::HWY_NAMESPACE {

// A tile of rows by this many vectors fills the registers.
constexpr std::size_t tile_vectors = f32_step == Lanes::count ? 4 : 2;

template <bool signs>
void multiply_tiles(const PackedRows& matrix, std::span<const Lanes> responses, std::span<Lanes> out) {
    constexpr std::size_t tile = PackedRows::tile;
    const std::size_t panel_size = out.size() / panels_per_batch;
    for (std::size_t first = 0; first < matrix.rows.size(); first += tile) {
        for (std::size_t column = 0; column < batch_size; column += tile_vectors * f32_step) {
            F32 sums[tile][tile_vectors];
            for (auto& row : sums) std::fill_n(row, tile_vectors, all(0.0F));
            const float* x = matrix.values.data() + first * matrix.samples;
            const float* y = responses[0].data() + column;
            for (std::size_t sample = 0; sample < matrix.samples; ++sample, x += tile, y += batch_size) {
#pragma GCC unroll 6
                for (std::size_t row = 0; row < tile; ++row) {
#pragma GCC unroll 4
                    for (std::size_t v = 0; v < tile_vectors; ++v) {
                        const F32 response = hn::Load(f32, y + v * f32_step);
                        sums[row][v] = signs ? hn::MulAdd(all(x[row]), response, sums[row][v])
                                             : all(x[row]) * response + sums[row][v];
                    }
                }
            }
#pragma GCC unroll 6
            for (std::size_t row = 0; row < tile; ++row) {
                const F32 offset = all(signs ? matrix.offset[first + row] : 0.0F);
                const F32 scale = all(matrix.scale[first + row]);
                Lanes* target = out.data() + matrix.rows[first + row];
#pragma GCC unroll 4
                for (std::size_t v = 0; v < tile_vectors; ++v) {
                    const std::size_t lane = column + v * f32_step;
                    store((sums[row][v] + offset) * scale, target[lane / Lanes::count * panel_size],
                          lane % Lanes::count);
                }
            }
        }
    }
}

void multiply(const PackedRows& matrix, std::span<const Lanes> responses, bool signs, std::span<Lanes> out) {
    (signs ? multiply_tiles<true> : multiply_tiles<false>)(matrix, responses, out);
}

}  // namespace setsift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace setsift::kernels {

HWY_EXPORT(multiply);
void multiply(const PackedRows& matrix, std::span<const Lanes> responses, bool signs, std::span<Lanes> out) {
    HWY_DYNAMIC_DISPATCH(multiply)(matrix, responses, signs, out);
}

}  // namespace setsift::kernels
#endif
