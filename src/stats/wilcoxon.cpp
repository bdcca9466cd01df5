#include "stats/wilcoxon.hpp"

#include <cmath>

#include "stats/distributions.hpp"

namespace setsift {

double wilcoxon_signed_rank(NumberSpan differences) {
    Numbers magnitudes;
    Numbers positive;
    for (const double difference : differences) {
        if (difference == 0) continue;
        magnitudes.push_back(std::abs(difference));
        positive.push_back(real(difference > 0));
    }
    const std::size_t count = magnitudes.size();
    if (count == 0) return 1;
    const Numbers ranks = mean_ranks(magnitudes);
    const double lesser = std::min(dot(ranks, positive), sum(ranks) - dot(ranks, positive));
    if (count >= 50 || count < differences.size() || sorted_distinct(ranks).size() < count) {
        return 2 * normal_upper(std::max(0.0, sum(ranks) / 2 - lesser - 0.5) / std::sqrt(dot(ranks, ranks) / 4));
    }
    Numbers ways(static_cast<std::size_t>(lesser) + 1);  // To reach each sum of ranks.
    ways[0] = 1;
    for (std::size_t rank = 1; rank <= count; ++rank) {
        for (std::size_t total = ways.size(); total-- > rank;) ways[total] += ways[total - rank];
    }
    return std::min(1.0, std::ldexp(sum(ways), 1 - static_cast<int>(count)));
}

double area_under_curve(NumberSpan scores, NumberSpan labels) {
    const double cases = sum(labels);
    const double pairs = cases * (real(labels.size()) - cases);
    return pairs == 0 ? std::nan("") : (dot(mean_ranks(scores), labels) - cases * (cases + 1) / 2) / pairs;
}

}  // namespace setsift
