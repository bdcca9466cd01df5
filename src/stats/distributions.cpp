#include "stats/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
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

double chi_square_upper_quantile(double p, double df) {
    return 2 * math::gamma_q_inv(df / 2, p, Policy());
}

double beta_upper(double x, double a, double b) {
    return math::ibetac(a, b, std::clamp(x, 0.0, 1.0), Policy());
}

double skewed_upper(double z, double skewness) {
    if (skewness < 1e-3) return normal_upper(z);
    const double shape = 4 / (skewness * skewness);
    return math::gamma_q(shape, std::max(0.0, shape + z * std::sqrt(shape)), Policy());
}

double log_gamma(double x) {
    return math::lgamma(x, Policy());
}

double digamma(double x) {
    return math::digamma(x, Policy());
}

double trigamma(double x) {
    return math::trigamma(x, Policy());
}

}  // namespace setsift
