#include "stats/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/quadrature/gauss.hpp>
#include <boost/math/special_functions/trigamma.hpp>
#include <numbers>

namespace setsift {
namespace {

namespace math = boost::math;
using Policy = math::policies::policy<math::policies::promote_double<false>,
                                      math::policies::overflow_error<math::policies::ignore_error>>;
using Student = math::students_t_distribution<double, Policy>;

}  // namespace

double normal_upper(double z) {
    return std::erfc(z / std::numbers::sqrt2) / 2;
}

double normal_upper_quantile(double p) {
    return std::numbers::sqrt2 * math::erfc_inv(2 * p, Policy());
}

double student_upper(double t, double df) {
    return cdf(complement(Student(df), t));
}

double student_upper_quantile(double p, double df) {
    return quantile(complement(Student(df), p));
}

double student_to_normal(double t, double df) {
    return std::copysign(normal_upper_quantile(std::max(student_upper(std::abs(t), df), least_p)), t);
}

double expected_largest_square(double count) {
    const auto integrand = [&](double x) {
        return count * std::pow(x, count - 1) * std::pow(normal_upper_quantile((1 - x) / 2), 2);
    };
    return math::quadrature::gauss<double, 128>::integrate(integrand, 0.0, 1.0);
}

double log_choose(double n, double k) {
    return math::lgamma(n + 1, Policy()) - math::lgamma(k + 1, Policy()) - math::lgamma(n - k + 1, Policy());
}

// The terms are summed away from the mode, where they fall, so a small tail keeps its digits.
double hypergeometric_upper(double overlap, double size, double drawn, double total) {
    if (overlap <= std::max(0.0, size + drawn - total)) return 1;
    const auto ratio_to_next = [&](double k) {
        return (size - k) * (drawn - k) / ((k + 1) * (total - size - drawn + k + 1));
    };
    const bool upper = overlap > size * drawn / total;
    double k = upper ? overlap : overlap - 1;
    const double first = std::exp(log_choose(size, k) + log_choose(total - size, drawn - k) - log_choose(total, drawn));
    double sum = 0;
    for (double term = 1; term > 1e-17 * sum;) {
        sum += term;
        term *= upper ? ratio_to_next(k++) : 1 / ratio_to_next(--k);
    }
    return upper ? first * sum : 1 - first * sum;
}

double beta_upper(double x, double a, double b) {
    return math::ibetac(a, b, std::clamp(x, 0.0, 1.0), Policy());
}

double skewed_upper(double z, double skewness) {
    if (skewness < 1e-3) return normal_upper(z);
    const double shape = 4 / (skewness * skewness);
    return math::gamma_q(shape, std::max(0.0, shape + z * std::sqrt(shape)), Policy());
}

double digamma(double x) {
    return math::digamma(x, Policy());
}

double trigamma(double x) {
    return math::trigamma(x, Policy());
}

}  // namespace setsift
