#include "stats/quadratic_form.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <utility>

#include "kernels/eigen.hpp"
#include "stats/distributions.hpp"

// With M(s) = exp(-s x) prod (1 - 2 s w)^(-1/2), the integral of M(s) / (2 pi i s) up a path that crosses the real axis
// at c is P(Q > x) for c > 0 and -P(Q < x) for c < 0. Through the saddle point nothing cancels, so the smaller tail
// keeps its relative accuracy. The path is a hyperbola that bends as steepest descent does, and along it the trapezoid
// rule converges geometrically.
namespace setsift {
namespace {

using Groups = std::span<const ChiSquare>;

/// Of the terms that are added.
std::pair<double, double> weight_range(NumberSpan weights, Groups groups) {
    auto [least, most, missing] = extent_of(weights);
    for (const ChiSquare& group : groups) {
        if (group.df <= 0) continue;
        least = std::min(least, group.weight);
        most = std::max(most, group.weight);
    }
    const double negligible = 1e-14 * std::max(most, -least);
    return {least < -negligible ? least : 0, most > negligible ? most : 0};
}

/// The minimum of M(s)/|s| between 0 and `edge`, by Newton's method inside a shrinking bracket.
double saddle_point(NumberSpan weights, double threshold, Groups groups, double edge) {
    double low = std::min(0.0, edge);
    double high = std::max(0.0, edge);
    double s = edge / 2;
    for (int step = 0; step < 200; ++step) {
        double slope = -threshold - 1 / s;
        double curvature = 1 / (s * s);
        const auto add = [&](double weight, double df) {
            const double term = weight / (1 - 2 * s * weight);
            slope += df * term;
            curvature += 2 * df * term * term;
        };
        for (const double weight : weights) add(weight, 1);
        for (const auto [weight, df] : groups) add(weight, df);

        if (square(slope) < 1e-4 * curvature) break;  // Within a hundredth of the saddle's width.
        (slope > 0 ? high : low) = s;
        const double next = s - slope / curvature;
        s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
}

class Path {
public:
    Path(NumberSpan weights, double threshold, Groups groups, double saddle) : threshold_(threshold), saddle_(saddle) {
        double second = 1 / square(saddle);
        double third = -2 * second / saddle;
        double product = 1;
        rates_.reserve(weights.size());
        for (const double weight : weights) {
            const double factor = 1 - 2 * saddle * weight;
            const double rate = rates_.emplace_back(2 * weight / factor);
            second += square(rate) / 2;
            third += square(rate) * rate;
            product *= factor;
            if (product > 1e100 || product < 1e-100) log_height_ -= std::log(std::exchange(product, 1)) / 2;
        }
        for (const auto [weight, df] : groups) {
            const double rate = group_rates_.emplace_back(ChiSquare{2 * weight / (1 - 2 * saddle * weight), df}).weight;
            second += df * square(rate) / 2;
            third += df * square(rate) * rate;
            log_height_ -= df * std::log1p(-2 * saddle * weight) / 2;
        }
        log_height_ -= std::log(product) / 2 + saddle * threshold;
        width_ = 1 / std::sqrt(second);
        // exp(-s x) decays only to the right.
        bend_ = std::clamp(third * square(width_) * width_ / 3, threshold > 0 ? 0.1 : -0.4, 0.4);
    }

    double probability() const {
        double step = 0.25;
        double estimate = step * (0.5 + sum_nodes(step, step));
        for (int halving = 0; halving < 7; ++halving) {
            const double coarse = estimate;
            estimate = (coarse + step * sum_nodes(step / 2, step)) / 2;
            step /= 2;
            if (std::abs(estimate - coarse) < 3e-5 * estimate) break;  // Halving the step squares the error.
        }
        return std::exp(log_height_) * estimate * width_ / (std::numbers::pi * std::abs(saddle_));
    }

private:
    /// Those of the threshold and the groups, at `z` from the saddle.
    std::complex<double> other_factors(std::complex<double> z) const {
        std::complex<double> exponent = -threshold_ * z;
        for (const auto [rate, df] : group_rates_) {
            const std::complex<double> factor = 1.0 - rate * z;
            exponent -= df / 2 * std::complex(std::log(std::norm(factor)) / 2, std::arg(factor));
        }
        return std::polar(std::exp(std::min(exponent.real(), 700.0)), exponent.imag());
    }

    /// The integrand, relative to its value at the saddle, summed at u = first, first + step, ... until it has died
    /// away.
    double sum_nodes(double first, double step) const {
        const double growth = std::exp(step);
        double exp_u = std::exp(first);
        double total = 0;
        for (double last = 1; last > 1e-10 && exp_u < 1e13;) {
            DoubleLanes cosh;
            DoubleLanes sinh;
            DoubleLanes x;
            DoubleLanes y;
            for (std::size_t i = 0; i < DoubleLanes::count; ++i, exp_u *= growth) {
                cosh[i] = (exp_u + 1 / exp_u) / 2;
                sinh[i] = exp_u - cosh[i];
                x[i] = width_ * bend_ * (cosh[i] - 1);
                y[i] = width_ * sinh[i];
            }
            DoubleLanes real_part;
            DoubleLanes imaginary_part;
            kernels::inverse_root_product(rates_, x, y, real_part, imaginary_part);
            for (std::size_t i = 0; i < DoubleLanes::count; ++i) {
                const std::complex<double> pole(1 + x[i] / saddle_, y[i] / saddle_);
                std::complex<double> term(real_part[i], imaginary_part[i]);
                term *= std::complex(bend_ * sinh[i], cosh[i]) * std::conj(pole) / std::norm(pole);
                if (threshold_ > 0 || !group_rates_.empty()) term *= other_factors({x[i], y[i]});
                total += term.imag();
                last = std::abs(term.real()) + std::abs(term.imag());
            }
        }
        return total;
    }

    double threshold_;
    double saddle_;
    Numbers rates_;
    std::vector<ChiSquare> group_rates_;
    double log_height_ = 0;
    double width_ = 0;
    double bend_ = 0;
};

}  // namespace

double quadratic_form_saddle(NumberSpan weights, double threshold, Groups groups) {
    const auto [least, most] = weight_range(weights, groups);
    if (most == 0 || (least == 0 && threshold <= 0)) return 0;
    double expected = sum(weights);
    double count = real(weights.size());
    for (const auto [weight, df] : groups) {
        expected += df * weight;
        count += df;
    }
    const double edge = threshold >= expected ? 0.5 / most : least < 0 ? 0.5 / least : -(count + 2) / threshold;
    return saddle_point(weights, threshold, groups, edge);
}

double quadratic_form_upper(NumberSpan weights, double threshold, Groups groups) {
    if (weights.empty()) return 1;
    const double saddle = quadratic_form_saddle(weights, threshold, groups);
    if (saddle == 0) return weight_range(weights, groups).first == 0 && threshold <= 0 ? 1 : least_p;
    const double tail = Path(weights, threshold, groups, saddle).probability();
    return std::clamp(saddle > 0 ? tail : 1 - tail, least_p, 1.0);
}

}  // namespace setsift
