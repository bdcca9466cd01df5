#include "lists/gene_set_null.hpp"

#include <cmath>
#include <map>
#include <numbers>

#include "kernels/enrichment.hpp"
#include "stats/distributions.hpp"

namespace setsift {
namespace {

constexpr std::size_t plain_draws = 4096;
/// With fewer draws as extreme as this, the multilevel estimate is the more precise.
constexpr std::size_t least_reached = 36;
/// ln p is smooth in a set's size, so sizes within this ratio share two runs and are interpolated between them.
constexpr double anchor_ratio = 1.12;

/// The scores of random sets, [size][draw]. The first m genes of each random order are the set of size m.
std::vector<std::vector<float>> draw_scores(std::span<const float> scores, Ends ends, const Indices& sizes,
                                            std::uint64_t seed, const Runner& runner) {
    SetIndex prefixes;
    for (const std::uint32_t size : sizes) prefixes.add(first_indices(size));

    std::vector<std::vector<float>> drawn(sizes.size(), std::vector<float>(plain_draws));
    runner.for_each("random sets", plain_draws / Lanes::count, [&](std::size_t panel, std::size_t) {
        Random random(seed, Purpose::gene_order, panel);
        Indices order = first_indices(scores.size());
        std::vector<Lanes> positions(sizes.back());
        std::vector<Lanes> steps(sizes.back());
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            random.shuffle_front(order, sizes.back());
            for (std::size_t i = 0; i < sizes.back(); ++i) {
                positions[i][lane] = static_cast<float>(order[i]);
                steps[i][lane] = scores[order[i]];
            }
        }
        std::vector<Lanes> sorting;
        std::vector<Lanes> walks(sizes.size());
        using kernels::WalkScore;
        kernels::enrichment_by_set(positions, steps, scores.size(), prefixes,
                                   ends == Ends::both  ? WalkScore::extreme
                                   : ends == Ends::top ? WalkScore::peak
                                                       : WalkScore::trough,
                                   sorting, walks);
        for (std::size_t size = 0; size < sizes.size(); ++size)
            std::ranges::copy(walks[size].values, drawn[size].data() + panel * Lanes::count);
    });
    return drawn;
}

/// A test that needs the multilevel stage, with the share of draws that had its sign.
struct Pending {
    EnrichmentTest* test;
    double sign_share;
    TailEstimate estimate;
};

/// One multilevel run, with the tests that take a share of their estimate from it.
struct Anchor {
    bool positive;
    std::size_t size;
    std::vector<std::pair<Pending*, double>> users;
    std::vector<TailEstimate> estimates;
};

void add_anchors(std::span<Pending> pending, bool positive, std::vector<Anchor>& anchors) {
    std::map<std::size_t, std::vector<Pending*>> by_size;
    for (Pending& own : pending) {
        if ((own.test->score > 0) == positive) by_size[own.test->size].push_back(&own);
    }
    for (auto low = by_size.begin(); low != by_size.end();) {
        if (anchors.empty() || anchors.back().positive != positive || anchors.back().size != low->first)
            anchors.push_back({positive, low->first, {}, {}});
        for (Pending* own : low->second) anchors.back().users.emplace_back(own, 1);
        const auto high = std::prev(by_size.upper_bound(static_cast<std::size_t>(anchor_ratio * real(low->first))));
        Anchor upper{positive, high->first, {}, {}};
        for (auto between = std::next(low); high != low && between != high; ++between) {
            const double share = real(between->first - low->first) / real(high->first - low->first);
            for (Pending* own : between->second) {
                anchors.back().users.emplace_back(own, 1 - share);
                upper.users.emplace_back(own, share);
            }
        }
        if (high != low) anchors.push_back(std::move(upper));
        low = high != low ? high : std::next(low);
    }
}

void run_multilevel(std::span<const float> scores, Ends ends, std::span<Pending> pending, std::uint64_t seed,
                    const Runner& runner) {
    std::vector<Anchor> anchors;
    for (const bool positive : {true, false}) add_anchors(pending, positive, anchors);
    std::ranges::stable_sort(anchors, std::greater(), &Anchor::size);
    std::vector<float> reversed(scores.size());  // A trough is a peak of the reversed list.
    std::transform(scores.rbegin(), scores.rend(), reversed.begin(), std::negate());

    runner.for_each("small p-values", anchors.size(), [&](std::size_t index, std::size_t) {
        Anchor& anchor = anchors[index];
        std::ranges::stable_sort(anchor.users, {}, [](const auto& user) { return std::abs(user.first->test->score); });
        Numbers peaks;
        for (const auto& user : anchor.users) peaks.push_back(std::abs(user.first->test->score));
        const std::size_t side = anchor.positive ? 1 : 0;
        anchor.estimates = multilevel_tail(anchor.positive ? scores : reversed, anchor.size, peaks, ends == Ends::both,
                                           Random(seed, Purpose::multilevel, 2 * anchor.size + side), runner);
    });
    for (const Anchor& anchor : anchors) {
        for (std::size_t i = 0; i < anchor.users.size(); ++i) {
            const auto [own, share] = anchor.users[i];
            own->estimate.log_p += share * anchor.estimates[i].log_p;
            own->estimate.variance += share * anchor.estimates[i].variance;
            own->estimate.is_bound |= anchor.estimates[i].is_bound;
        }
    }
}

}  // namespace

void test_enrichment(NumberSpan scores, Ends ends, std::span<EnrichmentTest> tests, std::uint64_t seed,
                     const Runner& runner) {
    Indices sizes;
    for (const EnrichmentTest& test : tests) sizes.push_back(static_cast<std::uint32_t>(test.size));
    sizes = sorted_distinct(std::move(sizes));
    const double largest = std::max(std::abs(scores.front()), std::abs(scores.back()));
    std::vector<float> scaled;
    for (const double score : scores) scaled.push_back(static_cast<float>(score / largest));
    const auto drawn = draw_scores(scaled, ends, sizes, seed, runner);

    std::vector<Pending> pending;
    for (EnrichmentTest& test : tests) {
        const float sign = test.score < 0 || ends == Ends::bottom ? -1 : 1;
        const auto level = static_cast<float>(std::abs(test.score) * (1 - 1e-6));
        std::uint32_t same_sign = 0;
        std::uint32_t reached = 0;
        std::int64_t total = 0;  // In whole units, which the compiler may sum in vectors.
        for (const float score : drawn[sorted_position(sizes, test.size)]) {
            same_sign += static_cast<std::uint32_t>(sign * score >= 0);
            reached += static_cast<std::uint32_t>(sign * score >= level);
            total += std::max(static_cast<std::int32_t>(sign * score * 0x1p24F), 0);
        }
        test.nes = total > 0 ? test.score * same_sign * 0x1p24 / real(total) : test.score == 0 ? 0 : std::nan("");
        test.p_value = (reached + 1.0) / (same_sign + 1.0);
        test.log2_error = std::sqrt(trigamma(reached + 1) - trigamma(same_sign + 1)) / std::numbers::ln2;
        // Where few draws have the sign at all, the count stands unless it is 0. Scores this near 1 tie in single
        // precision with any set that one heavy gene dominates.
        if (reached == 0 || level > 0.9999F || (reached < least_reached && 10 * reached < same_sign))
            pending.push_back({&test, (same_sign + 1.0) / (plain_draws + 1.0), {}});
    }
    run_multilevel(scaled, ends, pending, seed, runner);
    for (const Pending& own : pending) {
        // The set itself is one of the possible draws.
        const double log_p = std::max(own.estimate.log_p, -log_choose(real(scores.size()), real(own.test->size)));
        own.test->p_value = std::clamp(std::exp(log_p) / own.sign_share, least_p, 1.0);
        const double variance = own.estimate.variance + (1 - own.sign_share) / (own.sign_share * plain_draws);
        own.test->log2_error = own.estimate.is_bound || own.test->p_value == least_p
                                   ? std::nan("")
                                   : std::sqrt(variance) / std::numbers::ln2;
    }
}

}  // namespace setsift
