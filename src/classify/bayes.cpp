#include <cmath>

#include "classify/learners.hpp"
#include "stats/distributions.hpp"

namespace setsift {
namespace {

double rounded(double value, double precision) {
    return nearest_whole(value / precision) * precision;
}

/// The mean gap between distinct values. Summed gap by gap, since its last bit decides how halves are rounded.
double precision_of(std::span<const DoubleLanes> sorted, std::size_t lane) {
    double gaps = 0;
    double count = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        gaps += sorted[i][lane] - sorted[i - 1][lane];
        count += real(sorted[i][lane] != sorted[i - 1][lane]);
    }
    return count > 0 ? gaps / count : 0.01;
}

/// The mass of the value's bin. As in WEKA, the subtraction gives 0 far in the upper tail, where the floor takes over.
double likelihood(const Bayes::Feature& feature, std::size_t label, double value) {
    const double deviation = value - feature.mean[label];
    const double half = feature.precision / 2;
    return std::max(
        normal_upper(-(deviation + half) / feature.sd[label]) - normal_upper(-(deviation - half) / feature.sd[label]),
        1e-75);
}

}  // namespace

Bayes Bayes::fit(const Matrix& features, NumberSpan labels) {
    std::array<Indices, 2> members;
    for (std::uint32_t sample = 0; sample < labels.size(); ++sample)
        members[static_cast<std::size_t>(labels[sample])].push_back(sample);
    Bayes bayes{.prior_log_odds = std::log(real(members[1].size() + 1) / real(members[0].size() + 1))};
    bayes.features.reserve(features.rows.size());
    std::vector<DoubleLanes> sorted(labels.size());
    Numbers own;
    for (std::size_t first = 0; first < features.rows.size(); first += DoubleLanes::count) {
        const std::size_t lanes = std::min(DoubleLanes::count, features.rows.size() - first);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            for (std::size_t sample = 0; sample < sorted.size(); ++sample)
                sorted[sample][lane] = features.row(first + lane)[sample];
        }
        kernels::sort_lanes(sorted);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            Feature& feature = bayes.features.emplace_back(Feature{.precision = precision_of(sorted, lane)});
            const NumberSpan row = features.row(first + lane);
            for (std::size_t label = 0; label < 2; ++label) {
                own.resize(members[label].size());
                for (std::size_t i = 0; i < own.size(); ++i)
                    own[i] = rounded(row[members[label][i]], feature.precision);
                feature.mean[label] = mean(own);
                feature.sd[label] =
                    std::max(std::sqrt(variance(own) * (1 - 1 / real(own.size()))), feature.precision / 6);
            }
        }
    }
    return bayes;
}

Numbers Bayes::score(const Matrix& values) const {
    Numbers log_odds(values.columns.size(), prior_log_odds);
    Numbers odds(log_odds.size(), 1);
    for (std::size_t i = 0; i < features.size(); ++i) {
        for (std::size_t sample = 0; sample < odds.size(); ++sample) {
            const double value = rounded(values.row(i)[sample], features[i].precision);
            odds[sample] *= likelihood(features[i], 1, value) / likelihood(features[i], 0, value);
            if (odds[sample] < 1e200 && odds[sample] > 1e-200 && i + 1 < features.size()) continue;
            log_odds[sample] += std::log(odds[sample]);
            odds[sample] = 1;
        }
    }
    return log_odds;
}

}  // namespace setsift
