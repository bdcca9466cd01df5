#include "kernels/enrichment.hpp"
#include "kernels/gene_scores.hpp"
#include "kernels/product.hpp"
#include "kernels/ranks.hpp"
#include "kernels/set_sums.hpp"
#include "kernels/tally.hpp"
#include "stats/walk.hpp"
#include "support.hpp"

// The single-precision kernels, each against a plain reference, on every instruction set and on awkward sizes.
namespace setsift::testing {
namespace {

template <class Draw>
std::vector<Lanes> panel_of(std::size_t rows, Draw draw) {
    std::vector<Lanes> panel(rows);
    for (Lanes& lanes : panel) std::ranges::generate(lanes.values, [&] { return static_cast<float>(draw()); });
    return panel;
}

Numbers lane_of(std::span<const Lanes> panel, std::size_t lane) {
    Numbers values;
    for (const Lanes& lanes : panel) values.push_back(lanes[lane]);
    return values;
}

SetIndex random_sets(std::size_t genes, std::initializer_list<std::size_t> sizes, Random& random) {
    SetIndex sets;
    Indices all = first_indices(genes);
    for (const std::size_t size : sizes) {
        random.shuffle(all);
        sets.add(Members(all).first(size));
    }
    return sets;
}

/// Compares every entry of `out` with `expected(row, lane)`.
template <class Expected>
void expect_panel(std::span<const Lanes> out, double tolerance, Expected expected) {
    for (std::size_t row = 0; row < out.size(); ++row) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            const double value = expected(row, lane);
            ASSERT_NEAR(out[row][lane], value, tolerance * (1 + std::abs(value))) << "row " << row << ", lane " << lane;
        }
    }
}

TEST(Kernels, Product) {
    on_every_target([] {
        Random random = seeded(1);
        for (const std::size_t samples : {1U, 7U, 41U}) {
            kernels::PackedRows matrix{samples, first_indices(12), std::vector<float>(12 * samples),
                                       std::vector<float>(12, 3), std::vector<float>(12, 0.5)};
            std::ranges::generate(matrix.values, [&] { return static_cast<float>(random.below(2001)) - 1000; });
            for (const bool signs : {true, false}) {
                const auto responses = panel_of(samples * panels_per_batch, [&] {
                    return signs ? 2.0 * random.below(2) - 1 : normal(random) / 1000;
                });
                std::vector<Lanes> out(12 * panels_per_batch);
                kernels::multiply(matrix, responses, signs, out);
                expect_panel(out, signs ? 0 : 1e-5, [&](std::size_t row, std::size_t lane) {
                    double total = signs ? 3 : 0;
                    for (std::size_t i = 0; i < samples; ++i)
                        total += double{matrix.at(row % 12, i)} * responses[i * panels_per_batch + row / 12][lane];
                    return total / 2;
                });
            }
        }
    });
}

TEST(Kernels, GeneScores) {
    on_every_target([] {
        Random random = seeded(2);
        const auto r = panel_of(9, [&] { return 1.4 * random.uniform() - 0.7; });
        const auto refitted = panel_of(9, [&] { return 0.3 * random.uniform(); });
        const Panel panel{r, refitted, {}};
        const Indices genes = first_indices(9);
        const std::vector<float> halves(9, 0.5F);
        std::vector<Lanes> out(9);
        const auto left = [&](std::size_t g, std::size_t i) { return 1.0 - refitted[g][i]; };

        kernels::weighted_share(panel, genes, halves, true, out);
        expect_panel(out, 1e-6, [&](auto g, auto i) { return square(r[g][i]) / 2; });
        kernels::weighted_share(panel, genes, halves, false, out);
        expect_panel(out, 1e-6, [&](auto g, auto i) { return left(g, i) / 2; });
        kernels::moderated_t(panel, genes, halves, 10, true, out);
        expect_panel(out, 1e-6, [&](auto g, auto i) {
            return square(r[g][i] / (std::sqrt((left(g, i) - square(r[g][i])) / 10) + 0.5));
        });
        kernels::partial_correlation(panel, true, out);
        expect_panel(out, 1e-6, [&](auto g, auto i) { return std::abs(r[g][i]) / std::sqrt(left(g, i)); });
        kernels::add_squares(r, genes, kernels::Combine::start, out);
        kernels::add_squares(refitted, genes, kernels::Combine::add_and_root, out);
        expect_panel(out, 1e-6, [&](auto g, auto i) { return std::hypot(r[g][i], refitted[g][i]); });
        out = r;
        kernels::signed_power(out, 1.5F);
        expect_panel(out, 1e-6, [&](auto g, auto i) { return r[g][i] * std::sqrt(std::abs(r[g][i])); });
    });
}

TEST(Kernels, ClassMetrics) {
    const Numbers cases{2.5, 4, 9};
    const Numbers references{1, 2, 2.2, 1.4, 2};
    const double centre = (sum(cases) + sum(references)) / 8;
    const double case_squares = 2 * variance(cases) + 3 * square(mean(cases) - centre);
    const double total = case_squares + 4 * variance(references) + 5 * square(mean(references) - centre);
    const double difference = mean(cases) - mean(references);
    const double norm = std::sqrt(15.0 / 8);
    const auto r = panel_of(1, [&] { return difference * norm / std::sqrt(total); });
    const auto excess = panel_of(1, [&] { return case_squares / total - 3.0 / 8; });
    const kernels::ClassScale scale{
        {static_cast<float>(centre)}, {static_cast<float>(std::sqrt(total))}, 3, 5, static_cast<float>(norm), 6};
    const std::map<GseaMetric, double> expected{
        {GseaMetric::signal_to_noise, difference / (standard_deviation(cases) + standard_deviation(references))},
        {GseaMetric::t, difference / std::sqrt(variance(cases) / 3 + variance(references) / 5)},
        {GseaMetric::difference, difference},
        {GseaMetric::ratio, mean(cases) / mean(references)},
        {GseaMetric::log2_ratio, std::log2(mean(cases) / mean(references))}};
    on_every_target([&] {
        for (const auto& entry : expected) {
            std::vector<Lanes> out(1);
            kernels::class_metric({r, {}, excess}, scale, entry.first, out);
            expect_panel(out, 1e-5, [&](auto, auto) { return entry.second; });
        }
    });
}

TEST(Kernels, SetSumsAndMaxmean) {
    on_every_target([] {
        Random random = seeded(3);
        const auto t = panel_of(50, [&] { return normal(random); });
        const SetIndex sets = random_sets(50, {1, 2, 7, 50}, random);
        std::vector<Lanes> out(sets.size());
        kernels::sum_by_set(t, sets, false, out);
        expect_panel(out, 1e-5, [&](auto set, auto lane) { return sum_over(sets[set], lane_of(t, lane)); });

        kernels::maxmean_by_set(t, first_indices(50), sets.popularity(50), sets, out);
        expect_panel(out, 1e-5, [&](auto set, auto lane) {
            const auto side = [&](double sign) {
                Numbers parts = lane_of(t, lane);
                for (double& part : parts) part = std::max(sign * part, 0.0);
                Numbers catalogue;
                for (std::size_t i = 0; i < sets.size(); ++i)
                    std::ranges::copy(pick(parts, sets[i]), std::back_inserter(catalogue));
                return (mean_over(sets[set], parts) - mean(catalogue)) / standard_deviation(catalogue);
            };
            return side(-1) > side(1) ? -side(-1) : side(1);
        });
    });
}

TEST(Kernels, Ranks) {
    Random random = seeded(4);
    const std::vector<std::function<double()>> laws{
        [&] { return normal(random); }, [&] { return random.below(4) * 1.0; }, [] { return 0.0; },
        [&] { return std::exp(8 * normal(random)); }, [&] { return random.below(3) == 0 ? normal(random) : 0; }};
    on_every_target([&] {
        kernels::RankScratch scratch;
        for (const std::size_t count : {1U, 3U, 16U, 17U, 1001U}) {
            for (const auto& law : laws) {
                const auto keys = panel_of(count, law);
                std::vector<Lanes> means(count);
                std::vector<Lanes> positions(count);
                kernels::rank_lanes(keys, kernels::Ties::centred_mean, scratch, means);
                kernels::rank_lanes(keys, kernels::Ties::row_order, scratch, positions);
                for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                    const Numbers values = lane_of(keys, lane);
                    Numbers centred = mean_ranks(values);
                    for (double& rank : centred) rank = 2 * rank - real(count + 1);
                    const Indices places = ascending_order(order_by(count, [&](std::size_t i) { return -values[i]; }));
                    ASSERT_EQ(lane_of(means, lane), centred);
                    ASSERT_EQ(lane_of(positions, lane), Numbers(places.begin(), places.end()));
                }
            }
        }
    });
}

/// The walk over every position, as the paper defines it.
std::pair<double, double> plain_walk(const Numbers& scores, Members members, double weight) {
    double total = 0;
    for (const std::uint32_t gene : members) total += std::pow(std::abs(scores[gene]), weight);
    double height = 0;
    std::pair extremes(0.0, 0.0);
    for (const std::uint32_t gene : order_by(scores.size(), [&](std::size_t i) { return -scores[i]; })) {
        height += std::ranges::count(members, gene) > 0 ? std::pow(std::abs(scores[gene]), weight) / total
                                                        : -1 / real(scores.size() - members.size());
        extremes = {std::max(extremes.first, height), std::min(extremes.second, height)};
    }
    return extremes;
}

TEST(Kernels, Enrichment) {
    on_every_target([] {
        Random random = seeded(5);
        const auto scores = panel_of(301, [&] { return normal(random); });
        const SetIndex sets = random_sets(301, {1, 2, 7, 8, 9, 17, 24, 41, 65, 100, 137, 300}, random);
        std::vector<Lanes> positions(301);
        kernels::RankScratch ranking;
        kernels::rank_lanes(scores, kernels::Ties::row_order, ranking, positions);
        std::vector<Lanes> scratch;
        std::vector<Lanes> out(sets.size());
        kernels::enrichment_by_set(positions, scores, 301, sets, kernels::WalkScore::extreme, scratch, out);
        expect_panel(out, 1e-5, [&](auto set, auto lane) {
            const auto [peak, trough] = plain_walk(lane_of(scores, lane), sets[set], 1);
            const RankedList ranked(lane_of(scores, lane), 1);
            EXPECT_NEAR(walk_set(sets.positions_in(ranked.genes())[set], ranked.steps()).peak, peak, 1e-12);
            return peak + trough > 1e-6 ? peak : trough;
        });
        kernels::enrichment_by_set(positions, {}, 301, sets, kernels::WalkScore::peak_plus_trough, scratch, out);
        expect_panel(out, 1e-5, [&](auto set, auto lane) {
            const auto [peak, trough] = plain_walk(lane_of(scores, lane), sets[set], 0);
            return peak + trough;
        });
    });
}

TEST(Kernels, TallyCountsTiesAndOnlyTheUsedLanes) {
    on_every_target([] {
        Random random = seeded(6);
        const auto batch = panel_of(panels_per_batch, [&] { return random.below(7) - 3.0; });
        for (const std::size_t used : {1U, 15U, 16U, 37U, 64U}) {
            Numbers values;
            for (std::size_t i = 0; i < used; ++i) values.push_back(batch[i / Lanes::count][i % Lanes::count]);
            Tally tally;
            kernels::tally(batch, used, std::array{1.0000001F}, {&tally, 1});
            EXPECT_EQ(tally.at_least, std::ranges::count_if(values, [](double x) { return x >= 1; }));
            EXPECT_EQ(tally.at_most, std::ranges::count_if(values, [](double x) { return x <= 1; }));
            EXPECT_EQ(tally.non_negative, std::ranges::count_if(values, [](double x) { return x >= 0; }));
            EXPECT_EQ(tally.sum, sum(values));
            EXPECT_EQ(tally.squares, dot(values, values));
            std::erase_if(values, [](double x) { return x < 0; });
            EXPECT_EQ(tally.positive_sum, sum(values));
        }
    });
}

}  // namespace
}  // namespace setsift::testing
