#include "stats/moderation.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace setsift {
namespace {

/// By bisection on a log scale; trigamma falls.
double inverse_trigamma(double value) {
    double low = 1e-8;
    double high = 1e12;
    for (int step = 0; step < 64; ++step) {
        const double middle = std::sqrt(low * high);
        (trigamma(middle) > value ? low : high) = middle;
    }
    return low;
}

}  // namespace

VariancePrior::VariancePrior(NumberSpan squares, double own_df) {
    Numbers variances;  // Constant genes say nothing about noise.
    for (const double own : squares) {
        if (own > 0) variances.push_back(own / own_df);
    }
    if (variances.size() < 2) return;
    const double floor = 1e-5 * median(variances);
    const double bias = std::log(own_df / 2) - digamma(own_df / 2);
    Numbers logs;
    for (double& own : variances) logs.push_back(std::log(own = std::max(own, floor)) + bias);
    const double excess = setsift::variance(logs) - trigamma(own_df / 2);
    df = excess > 0 ? 2 * inverse_trigamma(excess) : HUGE_VAL;
    variance = excess > 0 ? std::exp(mean(logs) + digamma(df / 2) - std::log(df / 2)) : mean(variances);
}

double VariancePrior::moderate(double squares, double own_df) const {
    return std::isinf(df) ? variance : (df * variance + squares) / (df + own_df);
}

ModeratedFit::ModeratedFit(NumberSpan explained, NumberSpan signs, NumberSpan unexplained, double residual_df)
    : prior(unexplained, residual_df), df(std::min(residual_df + prior.df, real(explained.size()) * residual_df)) {
    for (std::size_t gene = 0; gene < explained.size(); ++gene) {
        t.push_back(explained[gene] > 0
                        ? std::copysign(std::sqrt(explained[gene] / prior.moderate(unexplained[gene], residual_df)),
                                        signs[gene])
                        : 0);
    }
}

}  // namespace setsift
