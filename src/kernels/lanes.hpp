#pragma once
#include <array>
#include <cstddef>
#include <span>
#include <vector>

// Every kernel gives each lane its own labelling, set or sample, and no result sums across lanes in an order that
// depends on the vector width. With multiplication and addition kept apart, all instruction sets give the same bits.
namespace setsift {

template <class T>
struct alignas(64) LanesOf {
    static constexpr std::size_t count = 64 / sizeof(T);
    std::array<T, count> values;

    T& operator[](std::size_t lane) { return values[lane]; }
    T operator[](std::size_t lane) const { return values[lane]; }
    T* data() { return values.data(); }
    const T* data() const { return values.data(); }
};

using Lanes = LanesOf<float>;
using DoubleLanes = LanesOf<double>;

/// A panel has a `Lanes` for each gene or set. A batch is this many panels, which share one matrix product.
inline constexpr std::size_t panels_per_batch = 4;
inline constexpr std::size_t batch_size = panels_per_batch * Lanes::count;

inline constexpr std::size_t pieces_of(std::size_t count, std::size_t piece) {
    return (count + piece - 1) / piece;
}

/// Where row `row` of a packed lower triangle starts, diagonal included.
inline constexpr std::size_t triangle(std::size_t row) {
    return row * (row + 1) / 2;
}

}  // namespace setsift
