#pragma once
#include <cstdint>

#include "kernels/lanes.hpp"

namespace setsift {

/// How one set's permuted statistics compare with its observed one.
struct Tally {
    std::uint32_t at_least = 0;
    std::uint32_t at_most = 0;
    std::uint32_t non_negative = 0;
    double sum = 0;
    double squares = 0;
    double positive_sum = 0;

    Tally& operator+=(const Tally& other) {
        at_least += other.at_least;
        at_most += other.at_most;
        non_negative += other.non_negative;
        sum += other.sum;
        squares += other.squares;
        positive_sum += other.positive_sum;
        return *this;
    }
};

namespace kernels {

/// Statistics this close, relatively, are tied: single precision cannot tell them apart.
inline constexpr float tie_tolerance = 1e-6F;

/// Tallies the first `used` labellings of a batch of statistics, laid out as [panel][set].
void tally(std::span<const Lanes> batch, std::size_t used, std::span<const float> observed, std::span<Tally> out);

}  // namespace kernels
}  // namespace setsift
