#include "data/counts.hpp"

#include <cmath>

#include "support/text.hpp"

namespace setsift {
namespace {

Numbers library_sizes(const Matrix& counts) {
    Numbers sizes(counts.columns.size());
    for (std::size_t gene = 0; gene < counts.rows.size(); ++gene) {
        for (std::size_t sample = 0; sample < sizes.size(); ++sample) {
            sizes[sample] += std::isnan(counts.row(gene)[sample]) ? 0 : counts.row(gene)[sample];
        }
    }
    for (std::size_t sample = 0; sample < sizes.size(); ++sample) {
        if (sizes[sample] == 0)
            refuse("sample {} has no reads on expressed genes; remove it", quote(counts.columns[sample]));
    }
    return sizes;
}

Numbers column_of(const Matrix& counts, std::size_t sample) {
    Numbers column(counts.rows.size());
    for (std::size_t gene = 0; gene < column.size(); ++gene)
        column[gene] = std::isnan(counts.row(gene)[sample]) ? 0 : counts.row(gene)[sample];
    return column;
}

/// The closed range of the values whose mean rank lies in [floor(share K) + 1, K - floor(share K)].
std::pair<double, double> trimmed_range(Numbers values, double share) {
    const std::size_t count = values.size();
    const auto cut = static_cast<std::size_t>(share * real(count));
    const auto edge = [&](std::size_t position, bool upper) {
        const double value = select(values, position);
        const auto below = std::ranges::count_if(values, [&](double other) { return other < value; });
        const double rank = real(below) + (real(std::ranges::count(values, value)) + 1) / 2;
        const bool inside = upper ? rank <= real(position + 1) : rank >= real(position + 1);
        return inside ? value : std::nextafter(value, upper ? -HUGE_VAL : HUGE_VAL);
    };
    return {edge(cut, false), edge(count - 1 - cut, true)};
}

double tmm_factor(NumberSpan sample, NumberSpan reference) {
    const double size = sum(sample);
    const double reference_size = sum(reference);
    Numbers ratios;
    Numbers levels;
    Numbers variances;
    for (std::size_t gene = 0; gene < sample.size(); ++gene) {
        const double a = sample[gene];
        const double b = reference[gene];
        if (a <= 0 || b <= 0) continue;
        // The trim needs only the order of M and A, which a / b and a * b give with their ties exact.
        ratios.push_back(a / b);
        levels.push_back(a * b);
        variances.push_back(1 / a - 1 / size + 1 / b - 1 / reference_size);
    }
    if (ratios.empty()) return 1;
    const auto [least_ratio, most_ratio] = trimmed_range(ratios, 0.3);
    const auto [least_level, most_level] = trimmed_range(levels, 0.05);
    double weighted = 0;
    double weights = 0;
    for (std::size_t i = 0; i < ratios.size(); ++i) {
        if (ratios[i] < least_ratio || ratios[i] > most_ratio || levels[i] < least_level || levels[i] > most_level)
            continue;
        weighted += std::log2(ratios[i] * reference_size / size) / variances[i];
        weights += 1 / variances[i];
    }
    return std::isfinite(weighted / weights) ? std::exp2(weighted / weights) : 1;
}

/// The sample whose upper quartile, as a share of its library, is nearest the mean.
std::size_t reference_sample(const Matrix& counts, const Numbers& sizes, const Runner& runner) {
    Numbers quartiles(sizes.size());
    Numbers root_sums(sizes.size());
    runner.for_each("normalising", sizes.size(), [&](std::size_t sample, std::size_t) {
        Numbers column = column_of(counts, sample);
        for (const double count : column) root_sums[sample] += std::sqrt(count);
        quartiles[sample] = quantile(std::move(column), 0.75) / sizes[sample];
    });
    const double centre = mean(quartiles);
    const bool sparse = median(quartiles) < 1e-20;
    return order_by(sizes.size(),
                    [&](std::size_t i) { return sparse ? -root_sums[i] : std::abs(quartiles[i] - centre); })[0];
}

}  // namespace

Indices expressed_genes(const Matrix& counts, std::size_t smallest_class) {
    constexpr double slack = 1e-14;
    const double needed = smallest_class > 10 ? 10 + 0.7 * real(smallest_class - 10) : real(smallest_class);
    const Numbers sizes = library_sizes(counts);
    const double typical = median(sizes);
    return indices_where(counts.rows.size(), [&](std::size_t gene) {
        double total = 0;
        double samples = 0;
        for (std::size_t sample = 0; sample < sizes.size(); ++sample) {
            const double count = counts.row(gene)[sample];
            total += std::isnan(count) ? 0 : count;
            samples += real(count * typical >= 10 * sizes[sample]);
        }
        return total >= 15 - slack && samples >= needed - slack;
    });
}

void to_log_cpm(Matrix& counts, TmmReference& reference, const Runner& runner) {
    constexpr double prior_count = 2;
    const bool learning = reference.counts.empty();
    Numbers sizes = library_sizes(counts);
    if (learning) reference.counts = column_of(counts, reference_sample(counts, sizes, runner));
    Numbers log_factors(sizes.size());
    runner.for_each("normalising", sizes.size(), [&](std::size_t sample, std::size_t) {
        log_factors[sample] = std::log(tmm_factor(column_of(counts, sample), reference.counts));
    });
    if (learning) reference.factor_scale = std::exp(mean(log_factors));
    for (std::size_t sample = 0; sample < sizes.size(); ++sample)
        sizes[sample] *= std::exp(log_factors[sample]) / reference.factor_scale;
    if (learning) reference.mean_library = mean(sizes);
    const double prior_per_read = prior_count / reference.mean_library;
    for (std::size_t gene = 0; gene < counts.rows.size(); ++gene) {
        for (std::size_t sample = 0; sample < sizes.size(); ++sample) {
            double& value = counts.row(gene)[sample];
            value = std::log2((value / sizes[sample] + prior_per_read) * (1e6 / (1 + 2 * prior_per_read)));
        }
    }
}

}  // namespace setsift
