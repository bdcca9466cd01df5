#include "setsift/lists.hpp"

#include "lists/multilevel.hpp"
#include "stats/distributions.hpp"
#include "stats/walk.hpp"
#include "support.hpp"

namespace setsift::testing {
namespace {

/// With equal steps, the chance that a walk reaches `peak` is a count of lattice paths.
double exact_chance(std::size_t genes, std::size_t size, double peak) {
    const std::size_t misses = genes - size;
    Numbers below(size + 1);  // The chance of each number of hits, among walks that have stayed below.
    below[0] = 1;
    double reached = 0;
    for (std::size_t step = 0; step < genes; ++step) {
        for (std::size_t hits = std::min(step, size - 1) + 1; hits-- > 0;) {
            const double rising = below[hits] * real(size - hits) / real(genes - step);
            below[hits] -= rising;
            (real(hits + 1) / real(size) - real(step - hits) / real(misses) >= peak - 1e-12 ? reached
                                                                                            : below[hits + 1]) +=
                rising;
        }
    }
    return reached;
}

TEST(Multilevel, AgreesWithExactProbabilitiesPast1e100) {
    const Numbers peaks{0.15, 0.3, 0.6, 0.93};
    const auto estimates = multilevel_tail(std::vector<float>(3000, 1), 120, peaks, false, seeded(1), Runner());
    EXPECT_LT(exact_chance(3000, 120, peaks.back()), 1e-100);
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        EXPECT_FALSE(estimates[i].is_bound);
        EXPECT_NEAR(estimates[i].log_p, std::log(exact_chance(3000, 120, peaks[i])),
                    4 * std::sqrt(estimates[i].variance))
            << peaks[i];
    }
}

// Every set of 4 among 40 genes can be walked, so unequal steps of both signs have an exact answer too.
TEST(Multilevel, IsUnbiasedWithWeightsAndTheSameOnEveryInstructionSet) {
    Numbers steps;
    std::vector<float> scores;
    for (int gene = 0; gene < 40; ++gene)
        steps.push_back(std::abs(scores.emplace_back(std::sinh(2.05F - 0.1F * static_cast<float>(gene)))));
    const Numbers peaks{0.8, 0.96};
    Numbers exact(peaks.size());
    std::vector<bool> chosen(40);
    std::fill_n(chosen.begin(), 4, true);
    do {
        const Walk walk = walk_set(indices_where(40, [&](std::size_t gene) { return chosen[gene]; }), steps);
        for (std::size_t i = 0; i < peaks.size(); ++i) exact[i] += real(walk.peak >= peaks[i]) / 91390;
    } while (std::prev_permutation(chosen.begin(), chosen.end()));

    constexpr int runs = 100;
    std::vector<Numbers> by_target;
    on_every_target([&] {
        Numbers& mean_log = by_target.emplace_back(peaks.size());
        for (int run = 0; run < runs; ++run) {
            const auto estimates = multilevel_tail(scores, 4, peaks, false, seeded(run), Runner({.threads = 1}));
            for (std::size_t i = 0; i < peaks.size(); ++i) mean_log[i] += estimates[i].log_p / runs;
        }
        EXPECT_EQ(mean_log, by_target[0]);
    });
    for (std::size_t i = 0; i < peaks.size(); ++i) EXPECT_NEAR(by_target[0][i], std::log(exact[i]), 0.07);
}

Expression ranking(std::size_t genes, const std::function<double(double)>& score) {
    Expression table{.matrix = {.columns = {"score"}}};
    for (std::size_t gene = 0; gene < genes; ++gene) {
        table.matrix.rows.push_back(fmt::format("G{:04}", gene));
        table.matrix.values.push_back(score(normal_upper_quantile((real(gene) + 0.5) / real(genes))));
    }
    return table;
}

GeneSet every_nth(std::size_t size, std::size_t step) {
    GeneSet set{fmt::format("{}_BY_{}", size, step)};
    for (std::size_t i = 0; i < size; ++i) set.genes.push_back(fmt::format("G{:04}", i * step));
    return set;
}

TEST(Prerank, OneHugeScoreDoesNotTieEverySetThatHoldsIt) {
    const Expression table = ranking(500, [](double z) { return z > 3 ? 1e9 : z; });
    const MethodResult result = prerank(table, {every_nth(10, 1)}).methods[0];
    // Only the top ten reach a score of 1, and about half of all sets are positive.
    const double exact = 2 * std::exp(std::lgamma(11) + std::lgamma(491) - std::lgamma(501));
    EXPECT_NEAR(std::log10(result.sets[0].p_value), std::log10(exact), 1.5);
}

TEST(Prerank, InterpolatedSizesKeepTheirAccuracy) {
    GeneSets sets;
    for (std::size_t size = 40; size <= 50; ++size) sets.push_back(every_nth(size, 20));
    const RankResult result = prerank(ranking(2500, [](double z) { return z + 10; }), sets, {.weight = 0});
    EXPECT_THAT(result.log.warnings, Contains(HasSubstr("one sign")));
    for (const SetResult& set : result.methods[0].sets) {
        EXPECT_NEAR(std::log2(set.p_value / exact_chance(2500, set.size, set.statistic)), 0,
                    4 * detail_for(result.methods[0], set.set, "log2err"));
    }
}

TEST(Prerank, TiesInfinitiesAndDuplicatesDoNotDependOnOrder) {
    Expression table = ranking(600, [](double z) { return z > 2.8 ? HUGE_VAL : std::round(z); });
    table.matrix.rows[599] = "G0300";
    const GeneSets sets{every_nth(10, 1), every_nth(30, 4), every_nth(25, 23)};
    const RankResult result = prerank(table, sets);
    std::ranges::reverse(table.matrix.rows);
    std::ranges::reverse(table.matrix.values);
    EXPECT_EQ(as_tsv(prerank(table, sets, {}, {.threads = 1}).table()), as_tsv(result.table()));
    EXPECT_LT(result_for(result.methods[0], "10_BY_1").p_value, 1e-3);
    EXPECT_GT(result_for(result.methods[0], "25_BY_23").p_value, 0.05);
    EXPECT_THAT(as_tsv(result.genes), HasSubstr("G0000\t3.03\n"));
    EXPECT_THAT(as_tsv(result.genes), HasSubstr("G0300\t-3\n"));
    EXPECT_THAT(refusal([&] { prerank(ranking(600, [](double) { return 1; }), sets); }), HasSubstr("no ranking"));
}

TEST(Prerank, PicksTheColumnOfEachPackage) {
    const TemporaryFolder folder;
    const auto scores_of = [&](std::string_view text) {
        return prerank(Reader().ranks(folder.write("table.csv", text)), {{"S", {"A", "B"}}},
                       {.limits = {.min_size = 1}})
            .genes.numbers("score");
    };
    EXPECT_THAT(scores_of("A\t2\nB\t-1\nC\tNA\nD\t0\n"), ElementsAre(2, 0, -1));
    EXPECT_THAT(scores_of(",logFC,AveExpr,t,P.Value,adj.P.Val,B\nA,1,5,4,0.1,0.2,0\nB,-1,5,-3,0.1,0.2,0\n"),
                ElementsAre(4, -3));
    EXPECT_THAT(scores_of("logFC\tlogCPM\tF\tPValue\tFDR\nA\t1\t5\t16\t0.1\t1\nB\t-1\t5\t9\t0.1\t1\n"),
                ElementsAre(4, -3));
    EXPECT_THAT(scores_of(",baseMean,log2FoldChange,lfcSE,stat,pvalue,padj\nA,9,1,1,4,0.1,NA\nB,9,-1,1,-3,0.1,1\n"),
                ElementsAre(4, -3));
    EXPECT_THAT(scores_of(",baseMean,log2FoldChange,lfcSE,pvalue,padj\nA,9,1,1,0,0\nB,9,-1,1,0.001,1\nC,9,3,1,0,0\n"),
                ElementsAre(4.75, 4.5, -3));
    EXPECT_THAT(refusal([&] { scores_of("gene,x,y\nA,1,2\nB,2,1\n"); }), HasSubstr("--rank-by"));
}

TEST(Ora, CutsListAndSetsToTheUniverse) {
    const Names universe = every_nth(100, 1).genes;
    const RankResult result = ora(Names{"G0000", "G0001", "G0002", "G0002", "G0055", "OTHER"}, universe,
                                  {every_nth(10, 1), every_nth(20, 10)});
    const SetResult& best = result.methods[0].sets[0];
    EXPECT_EQ(best.set, "10_BY_1");
    EXPECT_DOUBLE_EQ(best.statistic, 7.5);
    EXPECT_NEAR(best.p_value, (120.0 * 90 + 210) / 3921225, 1e-14);
    EXPECT_THAT(best.driver_genes, ElementsAre("G0000", "G0001", "G0002"));
    EXPECT_EQ(result.methods[0].sets[1].size, 10);
    EXPECT_EQ(result.log.skipped.at(0).name, "OTHER");
}

}  // namespace
}  // namespace setsift::testing
