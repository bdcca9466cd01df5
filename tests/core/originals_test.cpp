#include "setsift/normalize.hpp"
#include "setsift/score.hpp"
#include "support.hpp"

// Against what other programs compute on the example. tests/fixtures says which, and how.
namespace setsift::testing {
namespace {

constexpr std::size_t draws = 10'000;

MethodResult ours(const std::string& method, MethodOptions tests = {}) {
    tests.permutations = draws;
    MethodResult result = example().rank({.methods = {method}, .tests = tests, .limits = hua2014_limits}).methods[0];
    EXPECT_EQ(result.sets.size(), 27);
    return result;
}

void expect_close(const MethodResult& result, double SetResult::*field, const std::string& file,
                  std::string_view column, double relative) {
    for (const SetResult& set : result.sets) {
        const double expected = fixture(file, set.set, column);
        EXPECT_NEAR(set.*field, expected, relative * std::abs(expected)) << set.set << " " << column;
    }
}

void expect_within_noise(double p, double expected, double their_draws, double our_draws = draws) {
    const double spread = 1 / their_draws + 1 / our_draws;
    const double level = std::min(0.5, std::max(p, expected));
    EXPECT_NEAR(p, expected, 4 * std::sqrt(level * (1 - level) * spread) + 2 * spread);
}

void expect_permutation_p(const MethodResult& result, const std::string& file, std::string_view column) {
    for (const SetResult& set : result.sets)
        expect_within_noise(set.p_value, fixture(file, set.set, column), fixture(file, set.set, "B"));
}

TEST(Originals, Global) {
    const MethodResult result = ours("global");
    expect_close(result, &SetResult::statistic, "originals/globaltest.tsv", "statistic", 1e-10);
    expect_close(result, &SetResult::p_value, "originals/globaltest.tsv", "p_asymptotic", 1e-4);
    expect_permutation_p(ours("global", {.global_null = GlobalNull::permutation}), "originals/globaltest.tsv",
                         "p_perm");
}

TEST(Originals, Ancova) {
    const MethodResult result = ours("ancova");
    expect_close(result, &SetResult::statistic, "originals/globalancova.tsv", "F", 1e-10);
    expect_permutation_p(result, "originals/globaltest.tsv", "p_perm");
    // The original merges small eigenvalues, and we do not.
    expect_close(ours("ancova", {.ancova_null = AncovaNull::approximate}), &SetResult::p_value,
                 "originals/globalancova.tsv", "p_approx", 0.01);
}

TEST(Originals, Samgs) {
    const MethodResult result =
        ours("samgs", {.samgs_s0 = fixture("originals/samgs.tsv", "HALLMARK_ADIPOGENESIS", "s0")});
    expect_close(result, &SetResult::statistic, "originals/samgs.tsv", "statistic", 1e-10);
    expect_permutation_p(result, "originals/samgs.tsv", "p_perm");
}

TEST(Originals, Gsea) {
    const MethodResult result = ours("gsea");
    expect_close(result, &SetResult::statistic, "originals/gsea.tsv", "ES", 1e-8);
    for (const SetResult& set : result.sets) {
        const auto theirs = [&](std::string_view column) { return fixture("originals/gsea.tsv", set.set, column); };
        expect_within_noise(set.p_value, theirs("p_nominal"), theirs("n_same_sign"), draws / 2.0);
        expect_within_noise(detail_for(result, set.set, "fwer"), theirs("p_fwer"), 250);  // Noise in NES adds to it.
        EXPECT_NEAR(detail_for(result, set.set, "nes") / theirs("NES"), 1, 0.05);
        EXPECT_NEAR(set.fdr, theirs("q_fdr"), 0.03 + 0.3 * theirs("q_fdr"));
        EXPECT_EQ(real(set.driver_genes.size()), theirs("leading_edge_size"));
    }
}

TEST(Originals, Gsa) {
    const MethodResult result = ours("gsa");
    expect_close(result, &SetResult::statistic, "originals/gsa.tsv", "score", 1e-10);
    for (const SetResult& set : result.sets) {
        expect_within_noise(
            set.p_value / 2,
            std::min(fixture("originals/gsa.tsv", set.set, "p_lo"), fixture("originals/gsa.tsv", set.set, "p_hi")),
            5000);
    }
}

TEST(Originals, Safe) {
    const MethodResult result = ours("safe");
    expect_close(result, &SetResult::statistic, "originals/safe.tsv", "global_stat", 0);
    expect_permutation_p(result, "originals/safe.tsv", "p_emp");
}

TEST(Originals, Gage) {
    for (const auto& [direction, prefix] : std::map<GageDirection, std::string>{
             {GageDirection::both, "both"}, {GageDirection::up, "up"}, {GageDirection::down, "down"}}) {
        const MethodResult result = ours("gage", {.gage_null = GageNull::stouffer, .gage_direction = direction});
        expect_close(result, &SetResult::statistic, "originals/gage.tsv", prefix + "_stat_mean", 1e-9);
        // The original loses digits in pairs whose own p is near 1.
        expect_close(result, &SetResult::p_value, "originals/gage.tsv", prefix + "_p_val", 1e-4);
    }
}

TEST(Peers, CameraAndFryWithABlockAndACovariate) {
    const auto methods = example()
                             .rank({.methods = {"camera", "camera:camera-correlation=estimate", "fry"},
                                    .design = {.covariates = {"age"}, .block = "sex"}})
                             .methods;
    expect_close(methods[0], &SetResult::p_value, "peers/limma_adjusted.tsv", "camera", 1e-7);
    expect_close(methods[1], &SetResult::p_value, "peers/limma_adjusted.tsv", "camera_estimated", 1e-7);
    expect_close(methods[2], &SetResult::p_value, "peers/limma_adjusted.tsv", "fry", 1e-7);
    for (const SetResult& set : methods[2].sets)
        EXPECT_NEAR(
            detail_for(methods[2], set.set, "p_mixed") / fixture("peers/limma_adjusted.tsv", set.set, "fry_mixed"), 1,
            1e-6);
}

TEST(Peers, ScoresOfTheGsvaPackage) {
    for (const auto& [method, name] : std::map<ScoreMethod, std::string>{{ScoreMethod::zscore, "zscore"},
                                                                         {ScoreMethod::plage, "plage"},
                                                                         {ScoreMethod::ssgsea, "ssgsea"},
                                                                         {ScoreMethod::gsva, "gsva"}}) {
        const Matrix scores = score(example().expression, {}, example().sets, {.method = method}).scores;
        ASSERT_EQ(scores.rows.size(), 50);
        for (std::size_t set = 0; set < scores.rows.size(); ++set) {
            const double expected = fixture("peers/first_sample_scores.tsv", scores.rows[set], name);
            const double sign = method == ScoreMethod::plage && expected * scores.row(set)[0] < 0 ? -1 : 1;
            // GSVA's ties in its table of Phi fall by rounding.
            EXPECT_NEAR(sign * scores.row(set)[0], expected, method == ScoreMethod::gsva ? 1e-3 : 1e-8) << name;
        }
    }
}

TEST(Peers, CountsAsEdgeR) {
    Reader reader;
    const SampleSheet sheet{.columns = {{"class", {"a", "a", "a", "b", "b", "b"}}}, .by_position = true};
    const Matrix values = normalize(reader.expression(root / "tests/fixtures/peers/counts.tsv"), sheet, {}).values;
    const Matrix expected = reader.expression(root / "tests/fixtures/peers/log_cpm.tsv").matrix;
    EXPECT_EQ(values.rows, expected.rows);
    // edgeR's rounding splits ties at the edges of the trim, which with 200 genes moves a factor by this much.
    EXPECT_THAT(values.values, Pointwise(DoubleNear(2e-3), expected.values));
}

}  // namespace
}  // namespace setsift::testing
