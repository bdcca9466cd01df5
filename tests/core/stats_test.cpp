#include "permutation/labellings.hpp"
#include "scores/kernel_cdf.hpp"
#include "stats/connectivity.hpp"
#include "stats/distributions.hpp"
#include "stats/harmonic_mean.hpp"
#include "stats/intervals.hpp"
#include "stats/mixture.hpp"
#include "stats/principal.hpp"
#include "stats/quadratic_form.hpp"
#include "stats/ratio_form.hpp"
#include "stats/wilcoxon.hpp"
#include "support.hpp"

namespace setsift::testing {
namespace {

// With a weights of 1 - q and b of -q, the probability is that of a Beta(a/2, b/2) above q.
TEST(QuadraticForm, KeepsItsRelativeAccuracyInTheFarTail) {
    for (const std::size_t positive : {1U, 2U, 7U, 300U}) {
        for (const std::size_t negative : {1U, 2U, 38U, 499U}) {
            for (const double q : {1e-6, 0.01, 0.2, 0.5, 0.9, 0.999999}) {
                Numbers weights(positive, 1 - q);
                weights.resize(positive + negative, -q);
                const double expected = std::max(least_p, beta_upper(q, real(positive) / 2, real(negative) / 2));
                EXPECT_NEAR(quadratic_form_upper(weights) / expected, 1, 1e-6)
                    << positive << " " << negative << " " << q;
                // The same with a group, of which three degrees of freedom are taken away again.
                weights.resize(positive);
                const std::array groups{ChiSquare{-q, real(negative) + 3}, ChiSquare{-q, -3}};
                EXPECT_NEAR(quadratic_form_upper(weights, 0, groups) / expected, 1, 1e-6)
                    << positive << " " << negative << " " << q;
            }
        }
    }
}

// Weights that come in pairs give a sum of exponentials.
TEST(QuadraticForm, HandlesAThreshold) {
    for (const double x : {1e-3, 0.5, 4.0, 30.0, 2000.0}) {
        EXPECT_NEAR(quadratic_form_upper(Numbers{3, 3, 1, 1}, x) / (1.5 * std::exp(-x / 6) - 0.5 * std::exp(-x / 2)), 1,
                    1e-6)
            << x;
        EXPECT_NEAR(quadratic_form_upper(Numbers{2}, x) / (2 * normal_upper(std::sqrt(x / 2))), 1, 1e-6) << x;
    }
}

TEST(RatioForm, TheExpansionAgreesWithTheWholeEigenproblem) {
    constexpr std::size_t samples = 410;
    Matrix values =
        made_up({.cases = samples / 2, .references = samples / 2, .genes = 60, .sets = 0}).expression.matrix;
    Basis basis;
    extend_basis(basis, Numbers(samples, 1), 0);
    extend_basis(basis, {values.row(59).begin(), values.row(59).end()}, 0);
    std::ranges::copy(values.row(0), values.row(1).begin());
    Numbers diagonal(samples);
    for (std::size_t gene = 0; gene < 30; ++gene) {
        project_out(basis, values.row(gene));
        values.row(gene)[7] *= 3;  // An outlier.
        project_out(basis, values.row(gene));
        for (std::size_t i = 0; i < samples; ++i) diagonal[i] += square(values.row(gene)[i]);
    }
    const Indices members = first_indices(30);
    std::vector<RatioForm> forms;
    for (const double q : {0.3, 0.8, 1.0, 1.5, 3.0, 10.0, 30.0}) forms.push_back({members, diagonal, q});
    const auto expanded = ratio_tails(values.values, forms, basis, Runner());
    const auto exact = ratio_tails(values.values, forms, basis, Runner(), samples);
    EXPECT_LT(exact.back().p_value, 1e-20);
    EXPECT_NE(expanded[2].p_value, exact[2].p_value);
    for (std::size_t i = 0; i < forms.size(); ++i) {
        EXPECT_NEAR(expanded[i].p_value / exact[i].p_value, 1, exact[i].p_value > 1e-8 ? 1e-3 : 1e-2) << forms[i].q;
        EXPECT_NEAR(expanded[i].squares / exact[i].squares, 1, 1e-10);
    }
}

TEST(Random, GivesThePublishedPhiloxAnswerForAZeroKeyAndCounter) {
    Random random(0, Purpose{}, 0);
    EXPECT_THAT((std::array{random.bits(), random.bits(), random.bits(), random.bits()}),
                ElementsAre(0x6627e8d5U, 0xe169c58dU, 0xbc57ac4cU, 0x9b00dbd8U));
}

TEST(Labellings, DrawsAreUniform) {
    // All 24 orders of the first stratum, against each of the 6 of the second.
    const Design design({.outcome = Outcome::continuous,
                         .response = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                         .strata = {0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2}});
    const Labellings labellings(design, 288'000, 7);
    ASSERT_FALSE(labellings.enumerated());
    std::map<Indices, double> counts;
    Indices rows;
    for (std::size_t i = 0; i < labellings.size(); ++i) {
        labellings.arrangement(i, rows);
        ++counts[Indices(rows.begin(), rows.begin() + 7)];
    }
    ASSERT_EQ(counts.size(), 144);
    double chi_square = 0;
    for (const auto& entry : counts) chi_square += square(entry.second - 2000) / 2000;
    EXPECT_NEAR(chi_square, 143, 4 * std::sqrt(2 * 143));
}

TEST(Labellings, EachSampleOfALargeDesignGoesEverywhereAlike) {
    Numbers response(60);
    std::fill_n(response.begin(), 25, 1);
    const Design design({.response = response});
    const Labellings labellings(design, 60'000, 3);
    Numbers counts(3600);
    Indices rows;
    for (std::size_t i = 0; i < labellings.size(); ++i) {
        labellings.arrangement(i, rows);
        for (std::size_t sample = 0; sample < 60; ++sample) ++counts[60 * sample + rows[sample]];
    }
    EXPECT_NEAR(variance(counts) / (1000 * 59.0 / 60), 1, 0.1);
}

TEST(Labellings, SmallDesignsAreEnumeratedOnce) {
    const Numbers response{1, 1, 0, 0, 0, 1, 0, 1, 0};
    const Design design({.response = response, .strata = {0, 0, 0, 0, 0, 1, 1, 1, 1}});
    const Labellings labellings(design, 60, 1);
    ASSERT_TRUE(labellings.enumerated());
    std::vector<Numbers> seen;
    Indices rows;
    for (std::size_t i = 0; i < labellings.size(); ++i) {
        labellings.arrangement(i, rows);
        seen.push_back(pick(response, rows));
        EXPECT_EQ(sum(NumberSpan(seen.back()).first(5)), 2);
    }
    EXPECT_EQ(sorted_distinct(seen).size(), 60);
    EXPECT_FALSE(Labellings(design, 59, 1).enumerated());
}

TEST(Mixture, BayesErrorOfThePapersExample) {
    EXPECT_NEAR((Mixture{0.84, 1.08, std::sqrt(0.019), 1.65, std::sqrt(0.009)}.bayes_error()), 0.00585, 5e-6);
    EXPECT_NEAR((Mixture{0.5, 0, 1, 2, 1}.bayes_error()), normal_upper(1), 1e-12);
    EXPECT_NEAR((Mixture{0.9, 0, 1, 0, 0.9}.bayes_error()), 0.1, 1e-12);
}

TEST(Mixture, RecoversItsParametersAndHoldsTheFloor) {
    Random random = seeded(1);
    Numbers values;
    for (int i = 0; i < 4000; ++i) values.push_back(i % 5 == 0 ? 9 + 0.5 * normal(random) : 5 + normal(random));
    const Mixture fit = fit_mixture(values).mixture;
    EXPECT_THAT((Numbers{fit.weight0, fit.mean0, fit.sd0, fit.mean1, fit.sd1}),
                Pointwise(DoubleNear(0.06), Numbers{0.8, 5, 1, 9, 0.5}));
    std::fill_n(values.begin(), 1500, 0);
    EXPECT_NEAR(fit_mixture(values).mixture.sd0, 0.05 * standard_deviation(values), 1e-9);
    EXPECT_EQ(fit_mixture(Numbers(20, 3.3)).mixture.prior(), 0);
}

TEST(Connectivity, CountsCorrelatedGenes) {
    const Matrix values = made_up({.genes = 900}).expression.matrix;
    const Indices some{3, 400, 899};
    const Indices all = connectivity(values, first_indices(900), Runner());
    EXPECT_EQ(connectivity(values, some, Runner()), pick(all, some));
    for (const std::uint32_t gene : some) {
        EXPECT_EQ(all[gene] + 1, indices_where(900, [&](std::size_t other) {
                                     return std::abs(pearson(values.row(gene), values.row(other))) > 0.5;
                                 }).size());
    }
}

// The expected values are R's wilcox.test and phyper.
TEST(Wilcoxon, AgreesWithR) {
    EXPECT_NEAR(wilcoxon_signed_rank(Numbers{1.5, -0.4, 2.2, 3.1, -1.1, 0.7, 2.9, 1.9, -0.2, 4}), 0.037109375, 1e-12);
    EXPECT_NEAR(wilcoxon_signed_rank(Numbers{1, 1, -1, 2, 0, 3, 3, -2, 4, 5, 0, 1}), 0.050946647944762, 1e-12);
    Numbers many;
    for (int i = 1; i <= 60; ++i) many.push_back(std::sin(i) + 0.2);
    EXPECT_NEAR(wilcoxon_signed_rank(many), 0.014973895936316, 1e-12);
}

TEST(Hypergeometric, AgreesWithR) {
    EXPECT_NEAR(hypergeometric_upper(3, 50, 200, 1000) / 0.99895495131221, 1, 1e-9);
    EXPECT_NEAR(hypergeometric_upper(30, 100, 300, 10000) / 2.1865719804105e-22, 1, 1e-9);
    EXPECT_NEAR(hypergeometric_upper(100, 120, 150, 20000) / 5.3223844899404e-210, 1, 1e-9);
    EXPECT_EQ(hypergeometric_upper(0, 50, 200, 1000), 1);
}

TEST(HarmonicMean, IsUniformForIndependentPValues) {
    Random random = seeded(2);
    for (const std::size_t count : {2U, 3U, 20U, 150U}) {
        Numbers p;
        for (int draw = 0; draw < 100'000; ++draw) {
            double total = 0;
            for (std::size_t i = 0; i < count; ++i) total += 1 / (1 - random.uniform());
            p.push_back(harmonic_mean_p(total / real(count), count));
        }
        for (const double level : {0.002, 0.05, 0.5})
            EXPECT_NEAR(quantile(p, level) / level, 1, level < 0.01 ? 0.25 : 0.06) << count;
    }
}

TEST(Principal, FindsTheLeadingDirection) {
    for (const std::size_t genes : {1U, 2U, 9U, 60U}) {
        Matrix values = made_up({.genes = genes, .sets = 0}).expression.matrix;
        for (double& value : values.values) value = std::sin(100 * value);  // No dominant direction.
        std::vector<NumberSpan> rows;
        for (std::size_t gene = 0; gene < genes; ++gene) rows.emplace_back(values.row(gene));
        Numbers expected(genes, 1);
        for (int round = 0; round < 3000; ++round) {
            Numbers combined(12);
            for (std::size_t gene = 0; gene < genes; ++gene) add_scaled(combined, expected[gene], rows[gene]);
            for (std::size_t gene = 0; gene < genes; ++gene) expected[gene] = dot(rows[gene], combined);
            const double length = std::copysign(std::sqrt(dot(expected, expected)), sum(expected));
            for (double& weight : expected) weight /= length;
        }
        EXPECT_THAT(leading_direction({values.values, 12, first_indices(genes)}),
                    Pointwise(DoubleNear(1e-8), expected));
    }
}

TEST(KernelCdf, TheGridAgreesWithTheExactSum) {
    Random random = seeded(3);
    Numbers values(700);
    std::ranges::generate(values, [&] { return std::exp(normal(random)); });
    Numbers levels(values.size());
    KernelCdf().evaluate(values, levels);
    const double bandwidth = standard_deviation(values) / 4;
    for (std::size_t j = 0; j < values.size(); ++j) {
        double exact = 0;
        for (const double other : values) exact += normal_upper((other - values[j]) / bandwidth) / 700;
        ASSERT_NEAR(levels[j], exact, 1e-5);
    }
}

TEST(Intervals, WidenWhenRepeatsOfAModelAgree) {
    GroupedMean grouped;
    GroupedMean independent;
    for (int run = 0; run < 200; ++run) {
        grouped.add(real(run < 100));
        independent.add(real(run < 100));
        if (run % 20 == 19) grouped.end_group();
    }
    EXPECT_NEAR(independent.share_interval().high, 0.569, 0.002);
    EXPECT_GT(grouped.share_interval().high, 0.78);
}

TEST(Summary, QuantilesAndAdjustments) {
    EXPECT_DOUBLE_EQ(quantile({9, 1, 4, 4, 7, 2}, 0.75), 6.25);
    EXPECT_DOUBLE_EQ(median({3, 3, 3, 3, 3, 1, 8, 9}), 3);
    EXPECT_THAT(benjamini_hochberg(Numbers{0.04, 0.01, 0.9, 0.03}),
                Pointwise(DoubleNear(1e-12), Numbers{0.16 / 3, 0.04, 0.9, 0.16 / 3}));
    EXPECT_THAT(holm_adjusted(Numbers{0.04, 0.01, 0.9, 0.03}),
                Pointwise(DoubleNear(1e-12), Numbers{0.09, 0.04, 0.9, 0.09}));
    EXPECT_DOUBLE_EQ(area_under_curve(Numbers{1, 2, 2, 3}, Numbers{0, 0, 1, 1}), 0.875);
}

}  // namespace
}  // namespace setsift::testing
