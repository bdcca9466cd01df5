#include "stats/split_moments.hpp"
#include "support.hpp"

namespace setsift::testing {
namespace {

const Names valid_methods{"all", "fry", "omnibus", "camera:camera-correlation=estimate"};

/// Each method's p-values, pooled over studies that `make` builds from a seed.
template <class Make>
std::map<std::string, Numbers> null_p_values(std::size_t studies, const RankOptions& options, Make make) {
    std::map<std::string, Numbers> pooled;
    for (std::uint64_t seed = 1; seed <= studies; ++seed) {
        for (const MethodResult& method : make(seed).rank(options).methods) {
            for (const SetResult& set : method.sets) pooled[method.method].push_back(set.p_value);
        }
    }
    return pooled;
}

double share_below(const Numbers& p, double level) {
    return real(std::ranges::count_if(p, [&](double own) { return own <= level; })) / real(p.size());
}

/// Permutation tests must be near their level. The parametric ones may be on the safe side of it.
void expect_nominal(const std::map<std::string, Numbers>& pooled, std::size_t methods) {
    EXPECT_EQ(pooled.size(), methods);
    for (const auto& [method, p] : pooled) {
        EXPECT_LT(share_below(p, 0.05), 0.07) << method;
        EXPECT_GT(share_below(p, 0.05), method.starts_with("camera") ? 0.005 : 0.025) << method;
        if (method.starts_with("camera") || method == "omnibus") continue;
        EXPECT_NEAR(share_below(p, 0.5), 0.5, 0.06) << method;
    }
}

TEST(FalsePositives, StayNominalUnderShuffledLabels) {
    for (const std::size_t cases : {10U, 4U}) {
        SCOPED_TRACE(cases);
        expect_nominal(null_p_values(100, {.methods = valid_methods},
                                     [&](std::uint64_t seed) {
                                         return made_up({.cases = cases, .references = 30 - cases, .seed = seed});
                                     }),
                       10);
    }
}

TEST(FalsePositives, CameraCallsNoSetForItsCorrelationAlone) {
    std::size_t by_limma = 0;
    std::size_t called = 0;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Inputs inputs = made_up({.cases = 10, .references = 10, .genes = 1000, .seed = seed});
        Matrix& values = inputs.expression.matrix;
        for (std::size_t gene = 0; gene < 12; ++gene) add_scaled(values.row(gene), 2, values.row(999));
        const MethodResult camera = inputs.rank({.methods = {"camera"}}).methods[0];
        by_limma += result_for(camera, "SET00").fdr < significance_level ? 1 : 0;
        called += result_for(camera, "SET00").significant() ? 1 : 0;
        const MethodResult estimated = inputs.rank({.methods = {"camera:camera-correlation=estimate"}}).methods[0];
        EXPECT_EQ(detail_for(camera, "SET00", "fdr_correlated"), result_for(estimated, "SET00").fdr);
    }
    EXPECT_GE(by_limma, 5);
    EXPECT_LE(called, 1);
}

TEST(FalsePositives, StayNominalForGagesMoments) {
    expect_nominal(
        null_p_values(100, {.methods = {"gage"}},
                      [](std::uint64_t seed) { return made_up({.cases = 66, .references = 100, .seed = seed}); }),
        1);
}

/// Adds a large effect of `level(sample)` to every gene, and names the levels in `column`.
template <class Level>
Inputs with_nuisance(Inputs inputs, const std::string& column, bool categorical, std::uint64_t seed, Level level) {
    Random random = seeded(1000 + seed);
    Matrix& matrix = inputs.expression.matrix;
    Numbers effects(matrix.columns.size());
    for (std::size_t gene = 0; gene < matrix.rows.size(); ++gene) {
        std::ranges::generate(effects, [&] { return normal(random); });
        for (std::size_t i = 0; i < effects.size(); ++i)
            matrix.row(gene)[i] += categorical ? effects[level(i)] : effects[0] * real(level(i)) / 10;
    }
    for (std::size_t i = 0; i < effects.size(); ++i)
        inputs.column(column).push_back(fmt::format("{}{}.5", categorical ? "b" : "", level(i)));
    return inputs;
}

/// Three quarters of the cases are in one batch, and three quarters of the references in the other.
Inputs confounded_batches(std::uint64_t seed) {
    return with_nuisance(made_up({.cases = 16, .references = 16, .seed = seed}), "batch", true, seed,
                         [](std::size_t i) { return (i % 4 == 0) == (i < 16) ? 1U : 0U; });
}

const MethodOptions few_draws{.permutations = 999};

TEST(FalsePositives, StayNominalUnderAConfoundedBatch) {
    EXPECT_GT(share_below(null_p_values(10, {}, confounded_batches)["global"], 0.05), 0.5)
        << "the batch must matter when it is ignored";
    expect_nominal(null_p_values(100, {.methods = valid_methods, .tests = few_draws, .design = {.block = "batch"}},
                                 confounded_batches),
                   10);
    expect_nominal(
        null_p_values(100, {.methods = valid_methods, .tests = few_draws, .design = {.covariates = {"batch"}}},
                      confounded_batches),
        10);
}

TEST(FalsePositives, StayNominalUnderAConfoundedCovariate) {
    const auto make = [](std::uint64_t seed) {
        return with_nuisance(made_up({.cases = 20, .references = 20, .seed = seed}), "age", false, seed,
                             [](std::size_t i) { return i * 7 % 31 + (i < 20 ? 10 : 0); });
    };
    EXPECT_GT(share_below(null_p_values(10, {}, make)["global"], 0.05), 0.5);
    expect_nominal(
        null_p_values(100, {.methods = valid_methods, .tests = few_draws, .design = {.covariates = {"age"}}}, make), 9);
}

Inputs paired(std::uint64_t seed, double shift = 0) {
    return with_nuisance(made_up({.cases = 12, .references = 12, .shift = shift, .seed = seed}), "patient", true, seed,
                         [](std::size_t i) { return i % 12; });
}

TEST(FalsePositives, StayNominalUnderPairing) {
    Names methods = valid_methods;
    methods.emplace_back("gage:gage-direction=up");
    expect_nominal(null_p_values(100, {.methods = methods, .tests = few_draws, .design = {.block = "patient"}},
                                 [](std::uint64_t seed) { return paired(seed); }),
                   10);
}

TEST(FalsePositives, StayNominalWhenSubjectsHaveReplicates) {
    const auto make = [](std::uint64_t seed) {
        return with_nuisance(made_up({.cases = 24, .references = 24, .seed = seed}), "mouse", true, seed,
                             [](std::size_t i) { return i / 3; });
    };
    expect_nominal(
        null_p_values(100, {.methods = valid_methods, .tests = few_draws, .design = {.block = "mouse"}}, make), 10);
}

TEST(Designs, PairingGivesThePairedT) {
    const Inputs inputs = paired(1, 1);
    const RankResult result = inputs.rank({.methods = {"gsea"}, .design = {.block = "patient"}});
    Numbers differences(inputs.expression.matrix.row(0).begin(), inputs.expression.matrix.row(0).begin() + 12);
    add_scaled(differences, -1, inputs.expression.matrix.row(0).subspan(12));
    EXPECT_NEAR(result.genes.numbers("t")[0], mean(differences) / std::sqrt(variance(differences) / 12), 1e-10);
    EXPECT_EQ(result.methods[0].permutations, 4096);
    EXPECT_EQ(result.methods[0].sets[0].set, "SET00");
}

TEST(Designs, ContinuousOutcomes) {
    Inputs inputs = made_up({.cases = 15, .references = 15, .shift = 2});
    for (std::size_t i = 0; i < 30; ++i) inputs.column("dose").push_back(fmt::format("{}", 10 - 0.3 * real(i)));
    const RankResult result = inputs.rank({.methods = valid_methods, .design = {.outcome = "dose"}});
    for (const MethodResult& method : result.methods) EXPECT_EQ(method.sets[0].set, "SET00") << method.method;
    EXPECT_THAT(result.log.warnings, Contains(HasSubstr("skipped gage")));
    EXPECT_THAT(refusal([&] { inputs.rank({.methods = {"gage"}, .design = {.outcome = "dose"}}); }),
                HasSubstr("gage cannot honour"));
    for (std::size_t i = 0; i < 30; ++i) inputs.column("dose")[i] = std::to_string(i % 3);
    EXPECT_THAT(refusal([&] { inputs.rank({.design = {.outcome = "dose"}}); }), HasSubstr("--outcome-type"));
}

TEST(Designs, ManyClasses) {
    Inputs inputs = made_up({.cases = 8, .references = 16, .shift = 2});
    std::fill_n(inputs.column("class").begin() + 16, 8, "other");
    const RankResult overall = inputs.rank({.methods = {"all"}});
    ASSERT_EQ(overall.methods.size(), 2);
    double between = 0;
    double within = 0;
    for (std::size_t gene = 0; gene < 12; ++gene) {
        const NumberSpan row = inputs.expression.matrix.row(gene);
        for (std::size_t first = 0; first < 24; first += 8) {
            between += 8 * square(mean(row.subspan(first, 8)) - mean(row));
            within += 7 * variance(row.subspan(first, 8));
        }
    }
    EXPECT_EQ(overall.methods[1].sets[0].set, "SET00");
    EXPECT_NEAR(overall.methods[1].sets[0].statistic, between / 2 / (within / 21), 1e-10);
    EXPECT_EQ(inputs.rank({.design = {.case_class = "treated"}}).comparison,
              "treated (8 samples) against rest (16 samples)");
    EXPECT_EQ(inputs.rank({.design = {.case_class = "treated", .reference_class = "other"}}).comparison,
              "treated (8 samples) against other (8 samples)");
    EXPECT_THAT(refusal([&] { inputs.rank({.methods = {"gsea"}}); }), HasSubstr("gsea cannot honour"));
}

TEST(Designs, ExplainsWhatCannotBeTested) {
    Inputs inputs = made_up();
    const Names classes = inputs.column("class");
    inputs.column("batch") = classes;
    EXPECT_THAT(refusal([&] { inputs.rank({.design = {.covariates = {"batch"}}}); }), HasSubstr("confounded"));
    EXPECT_THAT(refusal([&] { inputs.rank({.design = {.block = "batch"}}); }), HasSubstr("too few blocks"));
    inputs.column("batch") = {"a", "a", "a", "b", "b", "c", "a", "a", "b", "b", "b", "b"};
    EXPECT_THAT(inputs.rank({.design = {.block = "batch"}}).log.warnings,
                Contains(HasSubstr("left out 1 sample of batch \"c\"")));
    EXPECT_THAT(made_up({.cases = 3, .references = 3}).rank({.methods = {"samgs"}}).log.warnings,
                Contains(HasSubstr("can fall below 0.1")));
}

TEST(Designs, ChoosesTheReferenceByName) {
    for (const auto& [reference, other] : std::map<std::string, std::string>{{"WT", "MUT"},
                                                                             {"nontumor", "tumor"},
                                                                             {"ER_neg", "ER_pos"},
                                                                             {"Normal", "HNSCC"},
                                                                             {"untreated", "drug"},
                                                                             {"ALL", "AML"}}) {
        Inputs inputs = made_up();
        for (std::string& label : inputs.column("class")) label = label == "treated" ? reference : other;
        EXPECT_THAT(inputs.rank({}).comparison, HasSubstr("against " + reference + " ("));
    }
}

TEST(SplitMoments, AgreeWithEnumeration) {
    // A is built from centred vectors whose entries never overlap, so its diagonal and row sums are 0.
    const Numbers u{1, -3, 2, 0, 0, 0, 0, 0, 0};
    const Numbers v{0, 0, 0, 4, -1, -3, 0, 0, 0};
    const Numbers w{0, 0, 0, 0, 0, 0, 2, -5, 3};
    const Numbers b{2, -1, 0.5, 3, -4, 1, 0, -2, 0.5};
    const auto half = [&](std::size_t i, std::size_t k) { return u[i] * v[k] + v[i] * w[k] + w[i] * u[k]; };
    const auto a = [&](std::size_t i, std::size_t k) { return half(i, k) + half(k, i); };
    SplitSums sums;
    for (std::size_t i = 0; i < 9; ++i) {
        sums.b2 += square(b[i]);
        sums.b3 += std::pow(b[i], 3);
        for (std::size_t k = 0; k < i; ++k) {
            sums.a2 += square(a(i, k));
            sums.a3 += std::pow(a(i, k), 3);
            sums.bab += b[i] * a(i, k) * b[k];
            sums.baa += (b[i] + b[k]) * square(a(i, k));
            for (std::size_t j = 0; j < k; ++j) sums.triangles += a(i, k) * a(k, j) * a(i, j);
        }
    }
    for (const std::size_t chosen : {2U, 4U, 7U}) {
        Numbers y(9);
        std::fill_n(y.begin(), chosen, 1);
        Numbers squares;
        Numbers cubes;
        do {
            double t = dot(b, y);
            for (std::size_t cell = 0; cell < 81; ++cell) t += a(cell / 9, cell % 9) * y[cell / 9] * y[cell % 9] / 2;
            squares.push_back(t * t);
            cubes.push_back(t * t * t);
        } while (std::prev_permutation(y.begin(), y.end()));
        EXPECT_NEAR(split_cumulants(sums, chosen, 9).variance, mean(squares), 1e-8);
        EXPECT_NEAR(split_cumulants(sums, chosen, 9).third, mean(cubes), 1e-7);
    }
}

}  // namespace
}  // namespace setsift::testing
