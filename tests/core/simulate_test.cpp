#include "setsift/simulate.hpp"

#include "support.hpp"

namespace setsift::testing {
namespace {

/// A cohort in which G0005, G0105 and G0155 are clearly bimodal.
Inputs cohort() {
    Inputs inputs = made_up({.cases = 100, .references = 100});
    for (std::size_t i = 0; i < 200; ++i) {
        inputs.expression.matrix.row(5)[i] += i % 2 == 0 ? 12 : 0;
        inputs.expression.matrix.row(105)[i] += i % 5 < 2 ? 12 : 0;
        inputs.expression.matrix.row(155)[i] += i % 7 == 0 ? 12 : 0;
    }
    return inputs;
}

const SimulateOptions small{.master_genes = {"G0005", "G0105", "G0155"},
                            .methods = {"global", "gsa"},
                            .truths = {Truth::master, Truth::weak},
                            .sample_sizes = {8, 20},
                            .repeats = 5};

StudyResult run(const SimulateOptions& options, const Checkpoint& checkpoint = {}, const Context& context = {}) {
    return simulate(cohort().expression, cohort().sets, options, checkpoint, context);
}

Table runs_of(const StudyResult& result) {
    Table all;
    result.long_tables.at("runs")([&](const Table& piece) { all.append(piece); });
    return all;
}

std::string everything(const StudyResult& result) {
    std::string text = result.conclusion + as_tsv(runs_of(result));
    for (const auto& entry : result.tables) text += as_tsv(entry.second);
    return text;
}

TEST(Models, ChoosesBimodalGenesAndReportsThinBins) {
    const ModelsResult result = fit_models(cohort().expression, cohort().sets, {.masters = {.bins = 2, .per_bin = 1}});
    ASSERT_EQ(result.masters.size(), 2);
    EXPECT_EQ(result.masters[0].gene, "G0155");
    EXPECT_NEAR(result.masters[0].mixture.prior(), 29.0 / 200, 1e-6);
    EXPECT_THAT((Names{"G0005", "G0105"}), Contains(result.masters[1].gene));
    EXPECT_THAT(fit_models(cohort().expression, cohort().sets, {.masters = {.per_bin = 100}}).log.warnings,
                Contains(HasSubstr("of the 100 master genes")));
    EXPECT_EQ(fit_models(cohort().expression, cohort().sets, {.excluded_sets = {"S*15"}}).genes[155].popularity, 0);
}

TEST(Simulate, FindsTheMasterGeneAndRecordsTheClasses) {
    const StudyResult result = run(small);
    const Table runs = runs_of(result);
    ASSERT_EQ(runs.row_count(), 2 * 2 * (3 + 1) * 5);
    EXPECT_GE(std::ranges::min(runs.numbers("cases")), 2);
    EXPECT_GE(std::ranges::min(runs.numbers("references")), 2);
    EXPECT_GT(sum(runs.numbers("redraws")), 0);
    const Table& summary = result.tables.at("summary");
    EXPECT_EQ(summary.texts("method")[2], "global");
    EXPECT_EQ(summary.numbers("top_1")[2], 1);
    EXPECT_EQ(result.tables.at("top_k").row_count(), 800);
    EXPECT_THAT(result.conclusion, HasSubstr("With 20 samples from this cohort, use global"));
}

TEST(Simulate, MeasuresFalsePositivesAndTwoGeneTruths) {
    SimulateOptions options = small;
    options.truths = {Truth::null, Truth::either, Truth::exactly_one};
    options.methods = {"gage", "gage:gage-null=permutation:permutations=200"};
    options.sample_sizes = {20};
    options.model_free_runs = 60;
    options.models.data.scale = Scale::as_is;
    // The original GAGE calls sets of variable genes changed, whatever the labels.
    Inputs inputs = cohort();
    for (std::size_t gene = 20; gene < 62; ++gene) {
        for (double& value : inputs.expression.matrix.row(gene)) value *= 4;
    }
    const StudyResult result = simulate(inputs.expression, inputs.sets, options);
    const Numbers rates = result.tables.at("summary").numbers("false_positive_rate");
    EXPECT_GT(rates[0], 0.12);
    EXPECT_NEAR(rates[1], 0.05, 0.02);
    EXPECT_THAT(result.conclusion, HasSubstr("Do not trust the p-values of gage as"));
    EXPECT_THAT(runs_of(result).texts("model"), Contains("G0005 xor G0105"));
}

TEST(Simulate, FileOrderBiasesTiesAndTheDefaultDoesNot) {
    Inputs inputs = made_up({.cases = 100, .references = 100, .genes = 600, .sets = 60});
    Random random = seeded(1);
    for (std::size_t gene = 0; gene < 600; ++gene) {
        const double shift = gene == 305 ? 15 : 1 + random.uniform();
        for (double& value : inputs.expression.matrix.row(gene).first(100)) value += shift;
    }
    const SimulateOptions options{.master_genes = {"G0305"},
                                  .methods = {"samgs"},
                                  .tests = {.permutations = 200},
                                  .ties = {TieRule::evidence, TieRule::file_order},
                                  .sample_sizes = {40},
                                  .repeats = 10};
    const StudyResult result = simulate(inputs.expression, inputs.sets, options);
    EXPECT_THAT(result.tables.at("summary").numbers("top_10"), ElementsAre(1, 0));
    EXPECT_LT(result.tables.at("stability").numbers("file_order_bias")[0], 0.3);
    EXPECT_GT(result.tables.at("stability").numbers("file_order_bias")[1], 0.8);
}

TEST(Checkpoints, ResumeFromAnyCut) {
    const TemporaryFolder folder;
    const Checkpoint checkpoint{.path = folder / "checkpoint"};
    const std::string expected = everything(run(small, checkpoint, {.threads = 1}));
    const std::string whole = read_bytes(checkpoint.path);
    for (const std::size_t kept : {whole.find('\n') + 1, whole.size() - 3000, whole.size() - 1, whole.size()}) {
        folder.write("checkpoint", whole.substr(0, kept));
        EXPECT_EQ(everything(run(small, checkpoint)), expected);
        EXPECT_EQ(read_bytes(checkpoint.path), whole);
    }
    SimulateOptions changed = small;
    changed.seed = 2;
    EXPECT_THAT(refusal([&] { run(changed, checkpoint); }), HasSubstr("differs in --seed"));
    Inputs edited = cohort();
    edited.expression.matrix.values[0] += 0.001;
    EXPECT_THAT(refusal([&] { simulate(edited.expression, edited.sets, small, checkpoint); }),
                HasSubstr("differs in --expression"));
    EXPECT_EQ(read_bytes(checkpoint.path), whole);
    EXPECT_NE(everything(run(changed, {.path = checkpoint.path, .restart = true})), expected);
}

TEST(Checkpoints, ShardsMergeToTheSameBytes) {
    const TemporaryFolder folder;
    std::vector<std::filesystem::path> shards;
    for (const std::size_t shard : {3U, 1U, 2U})
        run(small, {.path = shards.emplace_back(folder / std::to_string(shard)), .shard = shard, .shards = 3});
    EXPECT_EQ(everything(merge(shards, {.path = folder / "merged"})),
              everything(run(small, {.path = folder / "whole"})));
    EXPECT_EQ(read_bytes(folder / "merged"), read_bytes(folder / "whole"));

    EXPECT_THAT(refusal([&] { merge(std::span(shards).first(2)); }), HasSubstr("shard 2/3 is missing"));
    EXPECT_THAT(refusal([&] { merge(std::vector{shards[0], shards[1], shards[1]}); }), HasSubstr("given twice"));
    const std::string bytes = read_bytes(shards[2]);
    folder.write("2", bytes.substr(0, bytes.size() - 5));
    EXPECT_THAT(refusal([&] { merge(shards); }), HasSubstr("unfinished"));
    SimulateOptions foreign = small;
    foreign.repeats = 6;
    run(foreign, {.path = shards[2], .restart = true, .shard = 2, .shards = 3});
    EXPECT_THAT(refusal([&] { merge(shards); }), HasSubstr("differ in --repeats"));
}

TEST(Checkpoints, StoredOnesStillOpen) {
    EXPECT_EQ(merge(std::vector{root / "tests/fixtures/stored/simulate_format1.txt"}).conclusion,
              read_bytes(root / "tests/fixtures/stored/simulate_conclusion.txt"));
    EXPECT_EQ(as_tsv(merge(std::vector{root / "tests/fixtures/stored/compare_format1.txt"}).tables.at("ranking")),
              read_bytes(root / "tests/fixtures/stored/compare_ranking.tsv"));
}

}  // namespace
}  // namespace setsift::testing
