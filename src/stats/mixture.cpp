#include "stats/mixture.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/mixture.hpp"
#include "stats/distributions.hpp"

namespace setsift {
namespace {

constexpr double least_sd = 0.05;
constexpr double least_weight = 1e-6;
constexpr double tolerance = 1e-7;
constexpr int most_cycles = 2000;

kernels::LogOdds log_odds_of(const Mixture& m) {
    const double precision0 = 1 / square(m.sd0);
    const double precision1 = 1 / square(m.sd1);
    return {(precision0 - precision1) / 2, m.mean1 * precision1 - m.mean0 * precision0,
            (square(m.mean0) * precision0 - square(m.mean1) * precision1) / 2 +
                std::log((1 - m.weight0) * m.sd0 / (m.weight0 * m.sd1))};
}

/// The same mixture about mean0, where large means cannot cancel.
Mixture centred(const Mixture& m) {
    return {m.weight0, 0, m.sd0, m.mean1 - m.mean0, m.sd1};
}

constexpr std::array parameters{&Mixture::weight0, &Mixture::mean0, &Mixture::sd0, &Mixture::mean1, &Mixture::sd1};

/// EM on sorted values of mean 0 and standard deviation 1.
class Fitter {
public:
    explicit Fitter(NumberSpan sorted)
        : sorted_(sorted), count_(real(sorted.size())), lanes_(pieces_of(sorted.size(), DoubleLanes::count)) {
        for (std::size_t i = 0; i < sorted.size(); ++i)
            lanes_[i / DoubleLanes::count][i % DoubleLanes::count] = sorted[i];
    }

    /// Component 1 starts as the values between two quantiles.
    Mixture split(double from, double to) const {
        const auto first = static_cast<std::size_t>(std::clamp(from * count_, 1.0, count_ - 1));
        const NumberSpan part =
            sorted_.subspan(first, std::max<std::size_t>(static_cast<std::size_t>(to * count_), first + 1) - first);
        return maximise({real(part.size()), sum(part), dot(part, part), 0});
    }

    /// EM with the squared extrapolation of Varadhan and Roland (2008). A jump that loses likelihood is not taken.
    MixtureFit converge(Mixture current) const {
        double previous = -HUGE_VAL;
        double longest = 1;
        for (int cycle = 0;; ++cycle) {
            const Step first = step(current);
            if (first.loglik - previous < tolerance * std::abs(first.loglik) || cycle == most_cycles)
                return {current, first.loglik};
            previous = first.loglik;
            const Step second = step(first.next);
            double speed = 0;
            double turn = 0;
            for (const auto field : parameters) {
                speed += square(first.next.*field - current.*field);
                turn += square(second.next.*field - 2 * first.next.*field + current.*field);
            }
            const double length = turn > 0 ? std::clamp(std::sqrt(speed / turn), 1.0, longest) : 1;
            Mixture jump;
            for (const auto field : parameters) {
                jump.*field = current.*field + 2 * length * (first.next.*field - current.*field) +
                              square(length) * (second.next.*field - 2 * first.next.*field + current.*field);
            }
            const Step third = step(bounded(jump));
            const bool gained = third.loglik >= second.loglik;
            current = gained ? third.next : second.next;
            longest = !gained ? std::max(1.0, length / 4) : length == longest ? 4 * longest : longest;
        }
    }

private:
    struct Step {
        Mixture next;
        double loglik;  ///< Before the step.
    };

    static Mixture bounded(Mixture m) {
        return {std::clamp(m.weight0, least_weight, 1 - least_weight), m.mean0, std::max(m.sd0, least_sd), m.mean1,
                std::max(m.sd1, least_sd)};
    }

    Mixture maximise(const kernels::PosteriorSums& sums) const {
        const double ones = std::clamp(sums.p, least_weight * count_, (1 - least_weight) * count_);
        const double zeros = count_ - ones;
        const auto deviation = [](double squares, double total, double weight) {
            return std::sqrt(std::max(0.0, squares / weight - square(total / weight)));
        };
        return bounded({zeros / count_, -sums.px / zeros, deviation(count_ - 1 - sums.pxx, sums.px, zeros),
                        sums.px / ones, deviation(sums.pxx, sums.px, ones)});
    }

    Step step(const Mixture& m) const {
        kernels::PosteriorSums sums{};
        kernels::sum_posteriors(lanes_, sorted_.size(), log_odds_of(m), sums);
        const double as_component0 = count_ * std::log(m.weight0 / (m.sd0 * std::sqrt(2 * std::numbers::pi))) -
                                     (count_ - 1 + count_ * square(m.mean0)) / (2 * square(m.sd0));
        return {maximise(sums), as_component0 + sums.log_gain};
    }

    NumberSpan sorted_;
    double count_;
    std::vector<DoubleLanes> lanes_;
};

}  // namespace

MixtureFit fit_mixture(NumberSpan values) {
    Numbers sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const double centre = mean(sorted);
    const double scale = standard_deviation(sorted);
    if (scale <= 1e-12 * std::abs(centre)) return {{1, sorted[0], 0, sorted[0], 0}, std::nan("")};
    for (double& value : sorted) value = (value - centre) / scale;

    // A small low class, an even split, a small high class, and a narrow component inside a wide one.
    constexpr std::array<std::array<double, 2>, 4> starts{{{0.1, 1}, {0.5, 1}, {0.9, 1}, {0.25, 0.75}}};
    const Fitter fitter(sorted);
    MixtureFit best{{}, -HUGE_VAL};
    for (const auto& [from, to] : starts) {
        if (const MixtureFit fit = fitter.converge(fitter.split(from, to)); fit.loglik > best.loglik) best = fit;
    }
    Mixture m = best.mixture;
    if (m.mean0 > m.mean1) m = {1 - m.weight0, m.mean1, m.sd1, m.mean0, m.sd0};
    return {{m.weight0, centre + scale * m.mean0, scale * m.sd0, centre + scale * m.mean1, scale * m.sd1},
            best.loglik - real(values.size()) * std::log(scale)};
}

double Mixture::posterior(double value) const {
    if (prior() == 0) return 1 - weight0;
    const auto [a, b, c] = log_odds_of(centred(*this));
    const double x = value - mean0;
    return 1 / (1 + std::exp(-((a * x + b) * x + c)));
}

// The weighted densities cross at the roots of the log odds. Between crossings, the lesser one's mass is the error.
double Mixture::bayes_error() const {
    if (prior() == 0) return 0;
    const Mixture m = centred(*this);
    const auto [a, b, c] = log_odds_of(m);
    Numbers cuts{-HUGE_VAL, HUGE_VAL};
    if (const double discriminant = b * b - 4 * a * c; discriminant > 0) {
        const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
        cuts.push_back(c / q);
        if (a != 0) cuts.push_back(q / a);
    }
    std::ranges::sort(cuts);
    const auto mass = [](double low, double high) {
        return low > 0 ? normal_upper(low) - normal_upper(high) : normal_upper(-high) - normal_upper(-low);
    };
    double error = 0;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        error += std::min(m.weight0 * mass(cuts[i] / m.sd0, cuts[i + 1] / m.sd0),
                          (1 - m.weight0) * mass((cuts[i] - m.mean1) / m.sd1, (cuts[i + 1] - m.mean1) / m.sd1));
    }
    return error;
}

}  // namespace setsift
