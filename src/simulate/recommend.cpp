#include <cmath>

#include "simulate/measures.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

using Conditions = std::vector<const Condition*>;

/// A method whose rate of false positives is surely above this, at a nominal 0.05, is not recommended.
constexpr double tolerated_false_positives = 0.075;

double mean_share(const Conditions& truths, std::size_t method) {
    double total = 0;
    for (const Condition* truth : truths) total += truth->methods[method].top[decisive_rank - 1].mean();
    return total / real(truths.size());
}

/// A paired t test over the truths, whose runs are independent.
bool surely_ahead(const Conditions& truths, std::size_t method, std::size_t other) {
    double lead = 0;
    double squared_error = 0;
    double df = HUGE_VAL;
    for (const Condition* truth : truths) {
        const GroupedMean& own = truth->methods[method].lead[other];
        lead += own.mean();
        // A handful of runs that all agree is no proof, so the error is at least what one dissenting run would give.
        squared_error += std::max(own.squared_error(), 1 / square(real(own.count())));
        df = std::min(df, own.df());
    }
    return df >= 1 && lead > student_upper_quantile(0.025, df) * std::sqrt(squared_error);
}

std::string recommend_at(std::size_t size, const Conditions& truths, const Condition* null,
                         std::span<const std::string> methods) {
    const auto inflated = [&](std::size_t method) {
        return null != nullptr && null->methods[method].significant.share_interval().low > tolerated_false_positives;
    };
    std::vector<std::string> sentences;
    if (!truths.empty()) {
        const Indices order = order_by(methods.size(), [&](std::size_t method) {
            return std::pair(inflated(method), -mean_share(truths, method));
        });
        const std::size_t best = order[0];
        std::vector<std::string> shares;
        for (const Condition* truth : truths)
            shares.push_back(fmt::format("{:.0f}% of runs under the {} truth",
                                         100 * truth->methods[best].top[decisive_rank - 1].mean(), truth->truth));
        sentences.push_back(fmt::format("With {} samples from this cohort, {}{} put a true set in the top {} in {}.",
                                        size, methods.size() > 1 ? "use " + methods[best] + ". " : "",
                                        methods.size() > 1 ? "It" : methods[best], decisive_rank,
                                        join(shares, " and ")));
        std::vector<std::string> tied;
        for (const std::uint32_t other : std::span(order).subspan(1)) {
            if (!inflated(other) && !surely_ahead(truths, best, other)) tied.push_back(methods[other]);
        }
        if (!tied.empty())
            sentences.push_back(fmt::format("These runs cannot tell it apart from {}.", join(tied, ", ")));
        if (tied.empty() && methods.size() > 1 && !inflated(order[1])) {
            sentences.push_back(fmt::format("It is clearly ahead of the next, {}, by {:.0f} points.", methods[order[1]],
                                            100 * (mean_share(truths, best) - mean_share(truths, order[1]))));
        }
        if (mean_share(truths, best) < 0.5)
            sentences.emplace_back(
                "Even so it misses more often than not: treat any list from a study this size as a lead.");
    }
    for (std::size_t method = 0; method < methods.size(); ++method) {
        if (!inflated(method)) continue;
        sentences.push_back(fmt::format(
            "Do not trust the p-values of {} as run here: with random labels it gave p <= 0.05 to {:.0f}% of sets.",
            methods[method], 100 * null->methods[method].significant.mean()));
    }
    if (sentences.empty())
        sentences.push_back(fmt::format(
            "With {} samples and random labels, no method clearly exceeded its nominal rate of false positives.",
            size));
    return join(sentences, " ") + "\n";
}

}  // namespace

std::string recommend(std::span<const Condition> conditions, std::span<const std::string> methods) {
    std::map<std::size_t, std::pair<Conditions, const Condition*>> by_size;
    for (const Condition& condition : conditions) {
        auto& [truths, null] = by_size[condition.sample_size];
        if (condition.has_true_sets()) {
            truths.push_back(&condition);
        } else {
            null = &condition;
        }
    }
    std::string text;
    for (const auto& [size, own] : by_size) text += recommend_at(size, own.first, own.second, methods);
    return text;
}

}  // namespace setsift
