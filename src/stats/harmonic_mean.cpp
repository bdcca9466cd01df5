#include "stats/harmonic_mean.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "stats/summary.hpp"

namespace setsift {
namespace {

/// x times a tail probability that falls as 1/x, tabulated in ln x from x = 1. Past the table, the product is constant.
class TailTable {
public:
    template <class Tail>
    explicit TailTable(Tail tail) {
        for (std::size_t i = 0; i < 12 * per_unit; ++i)
            products_.push_back(std::exp(real(i) / per_unit) * tail(std::exp(real(i) / per_unit)));
    }

    double operator()(double x) const {
        const double position = std::min(std::log(std::max(x, 1.0)) * per_unit, real(products_.size() - 2));
        const auto below = static_cast<std::size_t>(position);
        return std::min(1.0,
                        std::lerp(products_[below], products_[below + 1], position - real(below)) / std::max(x, 1.0));
    }

private:
    static constexpr std::size_t per_unit = 16;
    Numbers products_;
};

/// P(1/U + 1/V > total) for independent uniforms.
double tail_of_two(double total) {
    return total <= 2 ? 1 : 2 / total + 2 * std::log(total - 1) / square(total);
}

/// The first reciprocal x has density 1/x^2. Each half of its range is integrated on a log scale from its own end.
double tail_of_three(double total) {
    constexpr int steps = 64;
    const double span = std::log((total - 1) / 2);
    double tail = 1 / (total - 2);
    for (int step = 0; step < steps; ++step) {
        const double near = std::exp(span * (step + 0.5) / steps);
        const double far = total - 1 - near;
        tail +=
            span / steps * near * (tail_of_two(total - near) / square(near) + tail_of_two(total - far) / square(far));
    }
    return tail;
}

constexpr double landau_start = 3.5;  // The law has next to no mass below -2.5, where the table starts.

/// (1/pi) times the integral of exp(-t ln t - x t) sin(pi t) / t, on a log scale of t.
double landau_tail(double shifted) {
    constexpr double step = 0.05;
    const double x = shifted - landau_start;
    double tail = 0;
    for (int i = -60; i < 200; ++i) {
        const double t = std::exp(-step * i - 0.0005 * square(std::max(i, 0))) * (x < 1 ? 2 : 2 / x);
        tail += (step + 0.001 * std::max(i, 0)) * std::exp(-t * (std::log(t) + x)) * std::sin(std::numbers::pi * t);
    }
    return tail / std::numbers::pi;
}

}  // namespace

double harmonic_mean_p(double mean_reciprocal, std::size_t count) {
    static const TailTable of_three([](double mean) { return tail_of_three(3 * mean); });
    static const TailTable landau(landau_tail);
    if (count <= 2) return count == 1 ? 1 / mean_reciprocal : tail_of_two(2 * mean_reciprocal);
    return count == 3 ? of_three(mean_reciprocal)
                      : landau(mean_reciprocal - std::log(real(count)) - (1 - std::numbers::egamma) + landau_start);
}

}  // namespace setsift
