#pragma once
#include "kernels/lanes.hpp"
#include "support/order.hpp"

namespace setsift::kernels {

/// Some rows of a matrix, interleaved in tiles. The last tile repeats its last row.
struct PackedRows {
    static constexpr std::size_t tile = 6;
    std::size_t samples = 0;
    Indices rows;               ///< Where each row's result goes.
    std::vector<float> values;  ///< [tile][sample][row of the tile]
    std::vector<float> offset;
    std::vector<float> scale;

    float& at(std::size_t slot, std::size_t sample) {
        return values[(slot / tile * samples + sample) * tile + slot % tile];
    }
};

/// out[panel][row] = (row . response + offset) * scale, for a batch of responses laid out as [sample][panel].
/// `signs` promises responses of +1 and -1: those products are exact, so they may be fused, and only they get the
/// offset.
void multiply(const PackedRows& matrix, std::span<const Lanes> responses, bool signs, std::span<Lanes> out);

}  // namespace setsift::kernels
