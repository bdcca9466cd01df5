#include "setsift/classify.hpp"

#include "classify/learners.hpp"
#include "data/matrix_ops.hpp"
#include "support.hpp"

namespace setsift::testing {
namespace {

constexpr std::array learners{Learner::svm, Learner::knn1, Learner::knn3, Learner::bayes, Learner::tree};

ClassifyResult run(const Inputs& inputs, const ClassifyOptions& options) {
    return classify(inputs.expression, inputs.sheet, inputs.sets, options);
}

Matrix one_feature(Numbers values) {
    return {{"x"}, Names(values.size()), std::move(values)};
}

TEST(Learners, SvmReachesTheOptimumOfASmallProblem) {
    // Scaled to 0 and 1, both multipliers stop at C = 1, so w = 1 and the boundary is midway.
    EXPECT_THAT(Svm::fit(one_feature({10, 30}), Numbers{0, 1}).score(one_feature({10, 20, 50})),
                Pointwise(DoubleNear(1e-5), Numbers{-0.5, 0, 1.5}));
    // With four at each end the margin is hard: w = 2.
    EXPECT_THAT(
        Svm::fit(one_feature({1, 1, 1, 1, 0, 0, 0, 0}), Numbers{1, 1, 1, 1, 0, 0, 0, 0}).score(one_feature({0, 1})),
        Pointwise(DoubleNear(1e-5), Numbers{-1, 1}));
}

TEST(Learners, NeighboursTiedWithTheLastAllVote) {
    const Classifier nearest = fit_classifier(Learner::knn1, one_feature({0, 2, 2, 9}), Numbers{0, 1, 1, 0});
    EXPECT_THAT(score_samples(nearest, one_feature({1, 8})), Pointwise(DoubleNear(1e-12), Numbers{1 / 3.5, -1 / 1.5}));
}

TEST(Learners, BayesUsesBinMasses) {
    const auto mass = [](double z) { return std::erf((z + 1) / std::sqrt(2)) - std::erf((z - 1) / std::sqrt(2)); };
    // The precision is 1 and both deviations are 1/2; the value rounds to 1.
    EXPECT_NEAR(Bayes::fit(one_feature({0, 1, 2, 3}), Numbers{0, 0, 1, 1}).score(one_feature({1.2}))[0],
                std::log(mass(3) / mass(1)), 1e-12);
}

TEST(Learners, TreesSplitOnAValueThatOccursAndPruneNoise) {
    const Tree tree = Tree::fit(one_feature({1, 2, 3, 4, 10, 11, 12, 13}), Numbers{0, 0, 0, 0, 1, 1, 1, 1});
    ASSERT_EQ(tree.nodes.size(), 3);
    EXPECT_EQ(tree.nodes[0].threshold, 4);
    EXPECT_EQ(Tree::fit(one_feature({1, 2, 3, 4, 5, 6, 7, 8}), Numbers{0, 1, 0, 0, 1, 0, 1, 0}).nodes.size(), 1);
}

TEST(Classify, EveryLearnerFindsASignalBesideItsBaselines) {
    for (const Learner learner : learners) {
        const ClassifyResult result = run(made_up({.cases = 20, .references = 30, .shift = 2}),
                                          {.pipeline = {.top = 1, .aggregate = Aggregate::mean, .learner = learner}});
        const Numbers accuracy = result.summary.numbers("accuracy");
        EXPECT_THAT(result.summary.texts("model"),
                    ElementsAre(HasSubstr("top 1 set"), "majority class", "all genes", "top genes", "random sets"));
        EXPECT_GT(accuracy[0], 0.9);
        EXPECT_GT(result.summary.numbers("auc")[0], 0.9);
        EXPECT_EQ(accuracy[1], 0.6);
        EXPECT_EQ(result.chosen_sets.texts("set")[0], "SET00");
        EXPECT_EQ(sum(result.confusion.numbers("samples")), 50);
    }
}

TEST(Classify, ShuffledLabelsGiveChance) {
    for (const PipelineOptions& pipeline : std::vector<PipelineOptions>{{.top = 3},
                                                                        {.top = 3, .aggregate = Aggregate::mean},
                                                                        {.top = 3, .aggregate = Aggregate::none},
                                                                        {.top = std::nullopt}}) {
        Numbers balanced;
        for (std::uint64_t seed = 1; seed <= 40; ++seed) {
            balanced.push_back(run(made_up({.cases = 15, .references = 15, .genes = 600, .sets = 60, .seed = seed}),
                                   {.pipeline = pipeline, .folds = 5})
                                   .summary.numbers("balanced_accuracy")[0]);
        }
        EXPECT_NEAR(mean(balanced), 0.5, 0.05);  // Three standard errors.
    }
}

Inputs as_counts(Inputs inputs) {
    for (double& value : inputs.expression.matrix.values) value = std::floor(std::exp2(2 * value - 7));
    return inputs;
}

TEST(Classify, NothingOfATestSampleReachesItsFold) {
    Inputs inputs = as_counts(made_up({.cases = 12, .references = 12, .shift = 0.7}));
    inputs.expression.matrix.row(3)[6] = std::nan("");
    inputs.expression.matrix.rows[199] = "G0000";
    for (std::size_t i = 0; i < 24; ++i) inputs.column("fold").push_back(std::to_string(i % 3));
    const ClassifyOptions options{
        .pipeline = {.top = std::nullopt, .limits = {.min_size = 5}, .data = {.collapse = Collapse::highest_mean}},
        .fold_column = "fold"};
    const Numbers before = run(inputs, options).predictions.numbers("score");
    inputs.column("class")[0] = "control";
    for (std::size_t gene = 0; gene < 200; ++gene) inputs.expression.matrix.row(gene)[0] = real(gene * gene);
    const Numbers after = run(inputs, options).predictions.numbers("score");
    for (std::size_t i = 1; i < 24; ++i) EXPECT_EQ(before[i] == after[i], i % 3 == 0) << i;
}

TEST(Classify, GroupsStayInOneFoldAndRanksMayBeAny) {
    Inputs inputs = made_up({.cases = 15, .references = 15, .shift = 2});
    for (std::size_t i = 0; i < 30; ++i) inputs.column("patient").push_back(fmt::format("P{}", i / 3));
    const ClassifyResult result =
        run(inputs, {.pipeline = {.set_ranks = "3,last-1:last", .group = "patient"}, .folds = 5});
    const Names& folds = result.predictions.texts("fold");
    for (std::size_t i = 0; i < 30; ++i) EXPECT_EQ(folds[i], folds[i / 3 * 3]);
    EXPECT_EQ(sorted_distinct(Names(folds.begin(), folds.begin() + 15)).size(), 5);
    EXPECT_EQ(dot(result.chosen_sets.numbers("folds"), result.chosen_sets.numbers("mean_rank")), 5 * (3 + 19 + 20));
    EXPECT_THAT(refusal([&] { run(inputs, {.pipeline = {.set_ranks = "21"}}); }), HasSubstr("not among the 20"));
}

TEST(Predict, ASampleAloneGetsTheSameAnswer) {
    for (const Inputs& inputs : {made_up({.cases = 10, .references = 10, .shift = 2}),
                                 as_counts(made_up({.cases = 10, .references = 10, .shift = 2}))}) {
        for (const Learner learner : learners) {
            const std::string model = train(inputs.expression, inputs.sheet, inputs.sets,
                                            {.top = 2, .learner = learner, .limits = {.min_size = 5}})
                                          .model;
            const Table all = predict(model, inputs.expression).predictions;
            EXPECT_EQ(all.texts("predicted"), inputs.sheet.columns[1].values);
            Matrix one = with_columns(inputs.expression.matrix, {13});
            std::ranges::reverse(one.rows);
            std::ranges::reverse(one.values);
            EXPECT_THAT(predict(model, {one}).predictions.numbers("score"), ElementsAre(all.numbers("score")[13]));
        }
    }
}

TEST(Predict, RefusesWhatItCannotTrust) {
    const Inputs inputs = made_up({.shift = 2});
    const std::string model = train(inputs.expression, inputs.sheet, inputs.sets, {.top = 1}).model;
    Expression changed = inputs.expression;
    changed.matrix.rows[0] = "OTHER";
    EXPECT_THAT(predict(model, changed).log.warnings, Contains(HasSubstr("\"G0000\"")));
    changed.matrix.rows[1] = changed.matrix.rows[2] = "ANOTHER";
    EXPECT_THAT(refusal([&] { predict(model, changed); }), HasSubstr("lacks 3 of the model's 12 genes"));
    changed = inputs.expression;
    for (double& value : changed.matrix.values) value = std::exp2(value);
    EXPECT_THAT(refusal([&] { predict(model, changed); }), HasSubstr("another scale"));

    const auto refusal_of = [&](std::string_view from, std::string_view to) {
        std::string text = model;
        text.replace(text.find(from), from.size(), to);
        return refusal([&] { predict(text, inputs.expression); });
    };
    EXPECT_THAT(refusal_of("\"format_version\":1", "\"format_version\":2"), HasSubstr("newer"));
    EXPECT_THAT(refusal_of("treated", "tweaked"), HasSubstr("checksum"));
    EXPECT_THAT(refusal_of("\"weights\":[", "\"weights\":[1,"), HasSubstr("damaged"));
    EXPECT_THAT(refusal_of("}", ""), HasSubstr("damaged"));
}

TEST(Predict, StoredModelsStillOpen) {
    for (const std::string_view learner : learner_names) {
        const Table predictions =
            predict(read_bytes(root / fmt::format("tests/fixtures/stored/model_format1_{}.json", learner)),
                    example().expression)
                .predictions;
        for (const std::size_t sample : {0U, 1U, 40U, 78U}) {
            EXPECT_NEAR(predictions.numbers("score")[sample],
                        fixture("stored/model_scores.tsv", predictions.texts("sample")[sample], learner), 1e-9)
                << learner;
        }
    }
}

TEST(Compare, RunsTheWholeFactorialAndMerges) {
    std::vector<Dataset> datasets;
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const Inputs inputs = made_up({.cases = 8, .references = 8, .genes = 300, .shift = 2, .seed = seed});
        datasets.push_back({fmt::format("D{}", seed), inputs.expression, inputs.sheet});
    }
    const GeneSets sets = made_up({.genes = 300, .sets = 30}).sets;
    const CompareOptions options{.folds = 4};
    const StudyResult result = compare(datasets, sets, options);
    EXPECT_EQ(result.tables.at("accuracies").row_count(), 2 * (3 * 22 * 3 * 5 + 5));
    EXPECT_EQ(result.tables.at("ranking").row_count(), 19);
    const Table& tests = result.tables.at("tests");
    EXPECT_THAT((Numbers{tests.numbers("pairs")[0], tests.numbers("pairs")[1]}), ElementsAre(90, 2));
    EXPECT_GT(tests.numbers("mean_difference")[0], 0.15);
    EXPECT_DOUBLE_EQ(tests.numbers("adjusted_p")[4], std::min(1.0, 3 * tests.numbers("p_value")[4]));

    const TemporaryFolder folder;
    std::vector<std::filesystem::path> shards;
    for (const std::size_t shard : {1U, 2U})
        compare(datasets, sets, options,
                {.path = shards.emplace_back(folder / std::to_string(shard)), .shard = shard, .shards = 2});
    EXPECT_EQ(as_tsv(merge(shards).tables.at("accuracies")), as_tsv(result.tables.at("accuracies")));
}

}  // namespace
}  // namespace setsift::testing
