#include "scores/kernel_cdf.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace setsift {
namespace {

constexpr std::size_t table_steps = 1000;  // For each bandwidth, up to 10.
constexpr double table_unit = 0x1p-54;
constexpr std::size_t grid_steps = 8;
constexpr std::size_t reach = 6 * grid_steps;  // Phi is 0 or 1 from there, within 1e-9.

/// Lagrange's weights for the nodes at -1, 0, 1 and 2.
std::array<double, 4> cubic_weights(double x) {
    return {-x * (x - 1) * (x - 2) / 6, (x + 1) * (x - 1) * (x - 2) / 2, -(x + 1) * x * (x - 2) / 2,
            (x + 1) * x * (x - 1) / 6};
}

}  // namespace

void KernelCdf::evaluate(NumberSpan values, std::span<double> out) {
    const double least = std::ranges::min(values);
    const double per_bandwidth = 4 / standard_deviation(values);
    scaled_.resize(values.size());
    std::ranges::transform(values, scaled_.begin(), [&](double value) { return (value - least) * per_bandwidth; });
    if (values.size() <= most_pairwise) return pairwise(out);
    on_grid(out);
}

void KernelCdf::pairwise(std::span<double> out) {
    // Phi - 1/2 in whole units, so that sums do not depend on their order and equal ones tie.
    static const auto table = [] {
        std::vector<std::int64_t> entries;
        for (std::size_t i = 0; i <= 10 * table_steps; ++i)
            entries.push_back(std::llround((0.5 - normal_upper(real(i) / table_steps)) / table_unit));
        return entries;
    }();
    sums_.assign(scaled_.size(), 0);
    for (std::size_t j = 0; j < scaled_.size(); ++j) {
        std::int64_t own = 0;
        for (std::size_t k = 0; k < j; ++k) {
            const auto steps = static_cast<std::int64_t>((scaled_[j] - scaled_[k]) * table_steps);
            const std::int64_t sign = steps >> 63;
            const std::int64_t entry =
                (table[std::min<std::size_t>(static_cast<std::size_t>((steps ^ sign) - sign), table.size() - 1)] ^
                 sign) -
                sign;
            own += entry;
            sums_[k] -= entry;
        }
        sums_[j] += own;
    }
    for (std::size_t j = 0; j < out.size(); ++j) out[j] = 0.5 + real(sums_[j]) * table_unit / real(out.size());
}

void KernelCdf::on_grid(std::span<double> out) {
    static const auto step_response = [] {
        Numbers entries;
        for (std::size_t i = 0; i <= 2 * reach; ++i)
            entries.push_back(normal_upper((real(reach) - real(i)) / grid_steps));
        return entries;
    }();
    const auto nodes = static_cast<std::size_t>(std::ranges::max(scaled_) * grid_steps) + 4;
    masses_.assign(nodes, 0);
    const auto place = [](double value) {
        const auto node = static_cast<std::size_t>(value * grid_steps);
        return std::pair(node, cubic_weights(value * grid_steps - real(node)));
    };
    for (const double value : scaled_) {
        const auto [node, weights] = place(value);
        for (std::size_t i = 0; i < weights.size(); ++i) masses_[node + i] += weights[i];
    }
    levels_.assign(nodes + 2 * reach + 1, 0);  // Node i is at i + reach.
    double passed = 0;
    for (std::size_t node = 0; node < nodes; ++node) {
        if (masses_[node] != 0)
            add_scaled(std::span(levels_).subspan(node, step_response.size()), masses_[node], step_response);
        levels_[node + step_response.size()] = passed += masses_[node];
    }
    for (std::size_t j = 0; j < out.size(); ++j) {
        const auto [node, weights] = place(scaled_[j]);
        out[j] =
            std::inner_product(weights.begin(), weights.end(), levels_.data() + node + reach, 0.0) / real(out.size());
    }
}

}  // namespace setsift
