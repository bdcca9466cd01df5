#pragma once

// Tail probabilities and special functions. This is the one place that includes Boost.Math.
namespace setsift {

/// No p-value is reported below this.
inline constexpr double least_p = 1e-300;

double normal_upper(double z);
double normal_upper_quantile(double p);
double student_upper(double t, double df);
double student_upper_quantile(double p, double df);
/// The normal deviate with the same tail as `t`.
double student_to_normal(double t, double df);
/// The mean of the largest of `count` chi-squares on 1 degree of freedom, by the 128-point rule that limma uses.
double expected_largest_square(double count);
double log_choose(double n, double k);

/// P(overlap >= `overlap`) for a set of `size` and a list of `drawn`, among `total`.
double hypergeometric_upper(double overlap, double size, double drawn, double total);
double beta_upper(double x, double a, double b);
/// The upper tail at standardised `z` of Pearson's type III law, or of the normal if the skewness is not positive.
double skewed_upper(double z, double skewness);

double digamma(double x);
double trigamma(double x);

}  // namespace setsift
