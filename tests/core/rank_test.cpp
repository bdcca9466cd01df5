#include "data/matrix_ops.hpp"
#include "support.hpp"

// Seeded properties that hold for every method.
namespace setsift::testing {
namespace {

const Names every_method{"all", "camera", "fry", "omnibus"};

TEST(Rank, EveryMethodFindsAShiftedSetAndNamesItsGenes) {
    Inputs inputs = made_up({.cases = 12, .references = 9, .sets = 19, .shift = 2.5});
    inputs.sets.erase(inputs.sets.begin() + 1);  // It shares two genes, which is enough for GSEA.
    for (const MethodResult& method : inputs.rank({.methods = every_method}).methods) {
        SCOPED_TRACE(method.method);
        const SetResult& best = method.sets[0];
        EXPECT_EQ(best.set, "SET00");
        EXPECT_EQ(best.direction, Direction::up);
        EXPECT_NEAR(best.effect, 2.5, 0.5);
        EXPECT_FALSE(best.driver_genes.empty());
        EXPECT_THAT(best.driver_genes, ::testing::IsSubsetOf(inputs.sets[0].genes));
    }
}

TEST(Rank, SwappingTheClassesOnlyFlipsDirections) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const Inputs inputs = made_up({.cases = 4 + 3 * seed, .references = 10, .shift = 1, .seed = seed});
        const auto forward = inputs.rank({.methods = every_method, .tests = {.permutations = 500}}).methods;
        const auto backward =
            inputs.rank({.methods = every_method, .tests = {.permutations = 500}, .design = {.case_class = "control"}})
                .methods;
        for (std::size_t i = 0; i < forward.size(); ++i) {
            for (const SetResult& set : forward[i].sets) {
                const SetResult& mirror = result_for(backward[i], set.set);
                // A walk whose peak and trough tie is negative either way.
                EXPECT_NEAR(mirror.p_value, set.p_value, forward[i].method == "gsea" ? 0.01 : 1e-9)
                    << forward[i].method;
                EXPECT_NEAR(std::abs(mirror.statistic), std::abs(set.statistic), 1e-9) << forward[i].method;
                EXPECT_NEAR(mirror.effect, -set.effect, 1e-12);
            }
        }
    }
}

TEST(Rank, BytesDependOnTheSeedAlone) {
    Inputs inputs = made_up({.cases = 11, .references = 14, .shift = 1.5});
    for (std::size_t i = 0; i < 25; ++i) inputs.column("age").push_back(fmt::format("{}.5", 30 + i * 7 % 40));
    for (const Names& covariates : {Names{}, Names{"age"}}) {
        RankOptions options{.methods = every_method,
                            .tests = {.permutations = 300, .tail = TailEstimator::splitting},
                            .design = {.covariates = covariates},
                            .stability = 4};
        const std::string expected = as_tsv(inputs.rank(options, {.threads = 1}).table());
        on_every_target([&] { EXPECT_EQ(as_tsv(inputs.rank(options, {.threads = 2}).table()), expected); });

        Inputs shuffled = inputs;
        Random random = seeded(1);
        Matrix& matrix = shuffled.expression.matrix;
        for (int side = 0; side < 2; ++side) {
            Indices order = first_indices(matrix.columns.size());
            random.shuffle(order);
            matrix = transposed(with_columns(matrix, order));
        }
        random.shuffle(shuffled.sets);
        for (GeneSet& set : shuffled.sets) random.shuffle(set.genes);
        EXPECT_EQ(as_tsv(shuffled.rank(options).table()), expected);
        options.seed = 2;
        EXPECT_NE(as_tsv(inputs.rank(options).table()), expected);
    }
}

/// Each method's p by brute force: its own double-precision statistic under every labelling of 3 and 4.
TEST(Rank, EnumerationAgreesWithBruteForceOnTiedData) {
    Inputs inputs = made_up({.cases = 3, .references = 4, .genes = 60, .sets = 5, .shift = 1});
    Matrix& matrix = inputs.expression.matrix;
    for (std::size_t gene = 0; gene < matrix.rows.size(); ++gene)
        matrix.row(gene)[6] = matrix.row(gene)[0];  // A sample in both classes.
    for (double& value : matrix.row(59)) value = std::round(10 * value) / 10;
    inputs.sets.push_back({"ONE_GENE", {matrix.rows[59]}});
    const RankOptions options{
        .methods = {"ancova", "samgs", "safe", "gsea"}, .tests = {.samgs_s0 = 0.1}, .limits = {.min_size = 1}};
    const auto observed = inputs.rank(options).methods;

    std::map<std::pair<std::size_t, std::string>, std::array<double, 2>> counts;
    Names& labels = inputs.column("class");
    do {
        const auto relabelled = inputs.rank(options).methods;
        for (std::size_t i = 0; i < observed.size(); ++i) {
            for (const SetResult& set : observed[i].sets) {
                const double value = result_for(relabelled[i], set.set).statistic * (set.statistic < 0 ? -1 : 1);
                add_scaled(counts[{i, set.set}], 1,
                           std::array{real(value >= std::abs(set.statistic) * (1 - 1e-9)), real(value >= 0)});
            }
        }
    } while (std::prev_permutation(labels.begin(), labels.end()));
    for (const auto& [key, count] : counts) {
        EXPECT_TRUE(observed[key.first].enumerated);
        EXPECT_NEAR(result_for(observed[key.first], key.second).p_value, count[0] / count[1], 1e-12)
            << observed[key.first].method << " " << key.second;
    }
}

TEST(Rank, ConstantAndPerfectlySeparatingGenesGiveFiniteResults) {
    for (const std::size_t cases : {2U, 6U}) {
        Inputs inputs = made_up({.cases = cases});
        Matrix& matrix = inputs.expression.matrix;
        for (std::size_t gene = 0; gene < 12; ++gene) {
            std::ranges::fill(matrix.row(50 + gene), gene == 0 ? 0 : 7.1);
            for (std::size_t sample = 0; sample < matrix.columns.size(); ++sample)
                matrix.row(gene)[sample] = sample < cases ? 9.3 : 2.2;
        }
        for (const MethodResult& method : inputs.rank({.methods = every_method}).methods) {
            for (const SetResult& set : method.sets) {
                EXPECT_TRUE(std::isfinite(set.statistic + set.z + set.effect) && set.p_value > 0 && set.p_value <= 1 &&
                            set.fdr <= 1)
                    << method.method << " " << set.set;
            }
            if (is_one_of(method.method, {"global", "ancova", "samgs", "fry", "gsea"})) {
                EXPECT_EQ(result_for(method, "SET05").p_value, 1) << method.method;
            }
            if (is_one_of(method.method, {"ancova", "samgs", "safe"})) {
                EXPECT_DOUBLE_EQ(result_for(method, "SET00").p_value, cases == 2 ? 1.0 / 28 : 2.0 / 924)
                    << method.method;
            }
        }
    }
}

TEST(Rank, SetsAtTheFloorAreOrderedByEvidence) {
    Inputs inputs = made_up({.cases = 20, .references = 20});
    for (std::size_t gene = 0; gene < 150; ++gene) {
        const std::size_t set = gene / 10;
        for (double& value : inputs.expression.matrix.row(gene).first(20)) value += set == 9 ? 5 : 1.2;
    }
    const RankResult result = inputs.rank({.methods = {"samgs"}, .tests = {.permutations = 999}});
    EXPECT_EQ(result.methods[0].sets[0].set, "SET09");
    EXPECT_DOUBLE_EQ(result.methods[0].sets[12].p_value, 0.001);
    EXPECT_LT(detail_for(result.methods[0], "SET09", "p_tail"), 1e-5);
    EXPECT_THAT(result.log.warnings, Contains(HasSubstr("none of the 999 permutations")));
}

TEST(Rank, DrawsOnWhileTheFloorHoldsUpTheFdr) {
    Inputs inputs = made_up({.cases = 20, .references = 20, .genes = 1000, .sets = 1, .shift = 2});
    Random random = seeded(5);
    for (int set = 1; set < 1500; ++set) {
        GeneSet& own = inputs.sets.emplace_back(GeneSet{fmt::format("R{}", set)});
        for (int i = 0; i < 14; ++i) own.genes.push_back(inputs.expression.matrix.rows[12 + random.below(988)]);
    }
    for (const MethodResult& method : inputs.rank({.methods = {"ancova", "gage"}}).methods) {
        EXPECT_LT(result_for(method, "SET00").fdr, 0.05);
        EXPECT_EQ(detail_for(method, "SET00", "permutations"), 40'000);
    }
    EXPECT_GT(inputs.rank({.methods = {"ancova"}, .tests = {.permutations = 10'000}}).methods[0].sets[0].fdr, 0.05);
}

TEST(Rank, SplittingAgreesWithAFullEnumeration) {
    const Inputs inputs = made_up({.cases = 10, .references = 12, .genes = 80, .sets = 8, .shift = 1.1, .seed = 3});
    const Names methods{"ancova", "samgs", "gsa", "safe", "gsea"};
    const auto exact = inputs.rank({.methods = methods, .tests = {.permutations = 700'000}}).methods;
    const auto estimated =
        inputs.rank({.methods = methods, .tests = {.permutations = 400, .tail = TailEstimator::splitting}}).methods;
    for (std::size_t i = 0; i < methods.size(); ++i) {
        const double p = result_for(exact[i], "SET00").p_value;
        EXPECT_LT(p, 1.0 / 400) << methods[i];
        EXPECT_NEAR(std::log(detail_for(estimated[i], "SET00", "p_tail") / p), 0, std::log(3)) << methods[i];
    }
}

TEST(Rank, GageMomentsAgreeWithPermutations) {
    // 65 in the smaller class is just past what is permuted; without one of them, the design is nearly the same.
    Inputs inputs = made_up({.cases = 65, .references = 90, .sets = 19, .shift = 0.25});
    const MethodResult by_moments = inputs.rank({.methods = {"gage"}}).methods[0];
    inputs.column("class")[0] = "NA";
    const MethodResult permuted = inputs.rank({.methods = {"gage"}}).methods[0];
    ASSERT_EQ(by_moments.permutations, 0);
    Numbers gaps;
    for (const SetResult& set : permuted.sets)
        gaps.push_back(std::abs(result_for(by_moments, set.set).p_value - set.p_value));
    EXPECT_LT(mean(gaps), 0.05);
}

TEST(Rank, StabilityConsensusAndRedundancy) {
    Inputs inputs = made_up({.cases = 12, .references = 12, .genes = 400, .sets = 40, .shift = 2});
    inputs.sets.push_back(inputs.sets[0]);
    inputs.sets.back().name = "TWIN";
    inputs.sets.back().genes.emplace_back("G0399");
    const RankResult result = inputs.rank({.methods = {"global", "fry"}, .stability = 20});
    const MethodResult& global = result.methods[0];
    EXPECT_EQ(detail_for(global, "SET00", "top10_share"), 1);
    EXPECT_LE(detail_for(global, "SET00", "rank_high"), 2);
    EXPECT_GT(detail_for(global, global.sets[15].set, "rank_high"),
              detail_for(global, global.sets[15].set, "rank_low"));
    EXPECT_EQ(global.sets[1].representative, global.sets[0].set);
    EXPECT_EQ(global.sets.back().representative, "");
    EXPECT_THAT((Names{"SET00", "TWIN"}), Contains(result.consensus().texts("set")[0]));
    EXPECT_EQ(result.consensus().numbers("methods_significant")[0], 2);
    EXPECT_GE(result.agreement().numbers("top_10_shared")[0], 2);
}

TEST(Rank, StopsWhenAsked) {
    const Context context{.progress = [](const Progress& progress) { return progress.stage != "permutations"; }};
    EXPECT_THROW(made_up({.cases = 30, .references = 30})
                     .rank({.methods = {"safe"}, .tests = {.permutations = 100'000'000}}, context),
                 Cancelled);
}

TEST(Rank, RefusesOptionsOutOfRange) {
    EXPECT_THAT(refusal([] { made_up().rank({.tests = {.permutations = 0}}); }), HasSubstr("--permutations"));
    EXPECT_THAT(refusal([] { made_up().rank({.methods = {"gseaa"}}); }), HasSubstr("gseaa"));
    EXPECT_THAT(refusal([] { made_up().rank({.limits = {.min_size = 50}}); }), HasSubstr("the largest has 12"));
}

TEST(Gsea, TheFdrOfASingleSetIsItsPValue) {
    Inputs inputs = made_up({.cases = 12, .references = 12, .shift = 0.3});
    inputs.sets.resize(1);
    const SetResult result = inputs.rank({.methods = {"gsea"}}).methods[0].sets[0];
    EXPECT_NEAR(result.fdr, result.p_value, 1e-3);
}

}  // namespace
}  // namespace setsift::testing
