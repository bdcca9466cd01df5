#include "data/scale.hpp"

#include <cmath>

#include "stats/summary.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

constexpr double logged_limit = 30;
constexpr double small_limit = 10;

struct Profile {
    double count = 0;
    double large = 0;  // Above `logged_limit`.
    double zeros = 0;
    double small = 0;  // Above 0, up to `small_limit`.
    double small_whole = 0;
    double whole = 0;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    bool per_million = true;
};

Profile profile_of(const Matrix& matrix) {
    Profile profile;
    Numbers totals(matrix.columns.size());
    for (std::size_t row = 0; row < matrix.rows.size(); ++row) {
        double* total = totals.data();
        for (const double value : matrix.row(row)) {
            if (!std::isnan(value)) {
                const bool whole = value == real(static_cast<std::int64_t>(std::clamp(value, -1e18, 1e18)));
                const bool small = (static_cast<int>(value > 0) & static_cast<int>(value <= small_limit)) != 0;
                profile.count += 1;
                profile.large += real(value > logged_limit);
                profile.zeros += real(value == 0);
                profile.small += real(small);
                profile.small_whole += real(static_cast<int>(small) & static_cast<int>(whole));
                profile.whole += real(whole);
                profile.least = std::min(profile.least, value);
                profile.most = std::max(profile.most, value);
                *total += value;
            }
            ++total;
        }
    }
    for (const double total : totals) profile.per_million &= std::abs(total / 1e6 - 1) < 0.005;
    return profile;
}

/// The scale and the evidence for it. `automatic` means that the evidence points both ways.
using Verdict = std::pair<Scale, std::string_view>;
constexpr Verdict logged{Scale::as_is, "they look logged (99% are at most 30)"};

/// The usual case, which needs no profile.
bool plainly_logged(const Expression& expression) {
    const auto is_fraction = [](double value) { return value > std::floor(value); };
    return !expression.known_counts && extent_of(expression.matrix.values).most <= logged_limit &&
           std::ranges::any_of(expression.matrix.values, is_fraction);
}

Verdict judge(const Profile& values, bool known_counts) {
    const bool non_negative = values.least >= 0;
    const bool all_whole = values.whole == values.count;
    if (known_counts && non_negative) return {Scale::counts, "the file comes from a read counter"};
    if (values.per_million && non_negative) return {Scale::linear, "every column sums to a million, as TPM and CPM do"};
    if (values.large <= 0.01 * values.count) {
        if (all_whole && non_negative && values.zeros > 0.2 * values.count)
            return {Scale::automatic, "they are small, like logs, but whole and often zero, like counts"};
        if (values.most > 100) return {Scale::automatic, "nearly all are as small as logs, but some are above 100"};
        return logged;
    }
    if (values.most < 50)
        return {Scale::automatic, "they are too large for logs, but too small for counts or intensities"};
    if (!non_negative) return {Scale::linear, "they are too large for logs, and some are negative"};
    const bool reaches_zero = values.zeros + values.small_whole >= 0.005 * values.count;
    if (all_whole) {
        if (reaches_zero && values.zeros > 0)
            return {Scale::counts, "they are whole numbers, with zeros and small values"};
        return {Scale::automatic, "they are whole numbers, like counts, but few are zero or small, like intensities"};
    }
    // Estimated counts (salmon, RSEM) are fractional, but the small ones are often whole. Rounding to one decimal makes
    // a tenth whole.
    if (values.zeros > 0 && reaches_zero && values.small_whole > 0.3 * values.small)
        return {Scale::counts, "they have zeros and many small whole numbers, as estimated counts do"};
    if (values.zeros > 0 && values.small_whole > 0.15 * values.small && values.small > 100)
        return {Scale::automatic, "some of the small ones are whole, as in estimated counts, but most are not"};
    return {Scale::linear, "they are too large for logs, and are not whole numbers"};
}

}  // namespace

Scale decide_scale(const Expression& expression, Scale asked, Log& log) {
    if (asked == Scale::as_is || asked == Scale::linear) return asked;
    const Matrix& matrix = expression.matrix;
    if (asked == Scale::counts) {
        if (const double least = extent_of(matrix.values).least; least < 0)
            refuse("{}: --scale is counts, but there are negative values, down to {}", expression.source, least);
        return asked;
    }
    const auto [scale, evidence] =
        plainly_logged(expression) ? logged : judge(profile_of(matrix), expression.known_counts);

    if (scale == Scale::automatic) {
        const kernels::Extent extent = extent_of(matrix.values);
        refuse(
            "{}: cannot tell the scale of the values, which run from {} to {}: {}. Give --scale as-is, --scale linear "
            "or --scale counts",
            expression.source, extent.least, extent.most, evidence);
    }
    note(log, "{} {} for the values: {}", chosen_scale_note, scale_names[static_cast<std::size_t>(scale)], evidence);
    return scale;
}

}  // namespace setsift
