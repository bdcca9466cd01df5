#include <complex>

#include "kernels/eigen.hpp"
#include "kernels/mixture.hpp"
#include "kernels/pairs.hpp"
#include "kernels/rows.hpp"
#include "kernels/sort.hpp"
#include "stats/distributions.hpp"
#include "stats/spectra.hpp"
#include "support.hpp"

// The remaining kernels, each against a plain reference, on every instruction set and on awkward sizes.
namespace setsift::testing {
namespace {

Numbers normals(std::size_t count, Random& random) {
    Numbers values(count);
    std::ranges::generate(values, [&] { return normal(random); });
    return values;
}

std::vector<DoubleLanes> as_lanes(const Numbers& values) {
    std::vector<DoubleLanes> lanes(pieces_of(values.size(), DoubleLanes::count));
    for (std::size_t i = 0; i < values.size(); ++i) lanes[i / DoubleLanes::count][i % DoubleLanes::count] = values[i];
    return lanes;
}

TEST(Kernels, VectorsAndSorts) {
    on_every_target([] {
        Random random = seeded(1);
        for (const std::size_t count : {1U, 7U, 8U, 45U, 333U}) {
            Numbers a = normals(count, random);
            const Numbers b = normals(count, random);
            EXPECT_NEAR(dot(a, b), std::inner_product(a.begin(), a.end(), b.begin(), 0.0), 1e-12);
            const Numbers before = a;
            add_scaled(a, 2, b);
            for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(a[i], before[i] + 2 * b[i]);

            // Values that differ only in their last bits, and zeros of both signs.
            for (double& value : a) value = std::round(value) * (1 + 1e-15 * random.below(3));
            EXPECT_EQ(kernels::sorted_order(a), ascending_order(a));
            EXPECT_EQ(kernels::sorted_order(a, true), order_by(count, [&](std::size_t i) { return -a[i]; }));

            auto rows = as_lanes(normals(count * DoubleLanes::count, random));
            Numbers lane;
            for (const DoubleLanes& row : rows) lane.push_back(row[5]);
            SetIndex whole;
            whole.add(first_indices(count));
            DoubleLanes total;
            kernels::sum_rows_by_set(rows, whole, {&total, 1});
            EXPECT_NEAR(total[5], sum(lane), 1e-12);
            kernels::sort_lanes(rows);
            std::ranges::sort(lane);
            for (std::size_t i = 0; i < count; ++i) EXPECT_EQ(rows[i][5], lane[i]);
        }
    });
}

TEST(Kernels, ExtentsPassOverMissingValues) {
    on_every_target([] {
        Random random = seeded(7);
        for (const std::size_t count : {2U, 8U, 9U, 45U}) {
            Numbers values = normals(count, random);
            const std::size_t gap = random.below(count);
            values[gap] = values[(gap + 1) % count];
            const auto [least, most] = std::ranges::minmax(values);
            values[gap] = NAN;
            const kernels::Extent extent = extent_of(values);
            EXPECT_EQ(std::tuple(extent.least, extent.most, extent.missing), std::tuple(least, most, 1));
        }
    });
}

TEST(Kernels, NamesSortAsText) {
    const Names names{"ENSG02", "b", "", "ENSG010", "\u00e9", "ENSG01", "B", "ENSG010", "ENSG0"};
    EXPECT_EQ(kernels::sorted_order(names), ascending_order(names));
}

TEST(Kernels, ProductsWithChosenRows) {
    on_every_target([] {
        Random random = seeded(8);
        for (const std::size_t length : {1U, 3U, 8U, 13U, 33U, 70U, 1037U}) {
            const Numbers values = normals(40 * length, random);
            const Indices chosen = indices_where(40, [](std::size_t row) { return row % 8 != 3; });
            const kernels::ChosenRows rows{values, length, chosen};
            const auto row = [&](std::size_t i) { return NumberSpan(rows[i], length); };
            const Numbers weights = normals(chosen.size(), random);
            Numbers combined(length);
            Numbers projected(chosen.size());
            Numbers products(triangle(chosen.size()), 1);
            kernels::combine_rows(rows, weights, 2, combined);
            kernels::project_rows(rows, combined, projected);
            kernels::add_cross_products(rows, products);
            Numbers expected(length, 2);
            for (std::size_t i = 0; i < chosen.size(); ++i) {
                add_scaled(expected, weights[i], row(i));
                EXPECT_EQ(projected[i], dot(row(i), combined));
                for (std::size_t k = 0; k <= i; ++k)
                    EXPECT_NEAR(products[triangle(i) + k], 1 + dot(row(i), row(k)), 1e-10);
            }
            EXPECT_EQ(combined, expected);

            Numbers gaps(2 * length, 1);
            const std::vector<kernels::Gauge> gauges{{0, 0}, {0, 0}, {1, 0.5}, {-2, 3}};
            kernels::add_squared_gaps({values, length, Indices{0, 2}}, gauges, gaps);
            for (std::size_t i = 0; i < length; ++i) {
                EXPECT_EQ(gaps[i], 1);
                EXPECT_EQ(gaps[length + i],
                          1 + square((values[i] - 1) * 0.5) + square((values[2 * length + i] + 2) * 3));
            }
        }
    });
}

// The sums of the first three powers of the eigenvalues are the traces of the matrix's powers.
void expect_traces(std::size_t samples) {
    Random random = seeded(2);
    Numbers values = normals(70 * samples, random);
    std::copy_n(values.data(), samples, values.data() + samples);  // A repeated gene,
    std::fill_n(values.data() + 2 * samples, samples, 0);          // and a constant one.
    SetIndex sets;
    for (const std::size_t size : {1U, 2U, 3U, 4U, 5U, 12U, 13U, 14U, 49U, 70U}) sets.add(first_indices(size));
    const auto use = [&](std::size_t set, Numbers& spectrum) {
        const auto product = [&](std::size_t g, std::size_t h) {
            return dot(NumberSpan(values).subspan(g * samples, samples),
                       NumberSpan(values).subspan(h * samples, samples));
        };
        std::array<double, 3> traces{};
        for (const std::uint32_t g : sets[set]) {
            traces[0] += product(g, g);
            for (const std::uint32_t h : sets[set]) {
                traces[1] += square(product(g, h));
                for (const std::uint32_t k : sets[set]) traces[2] += product(g, h) * product(h, k) * product(k, g);
            }
        }
        EXPECT_EQ(spectrum.size(), std::min(samples, sets[set].size()));
        for (std::size_t power = 0; power < 3; ++power) {
            double total = 0;
            for (const double value : spectrum) total += std::pow(value, power + 1);
            EXPECT_NEAR(total / traces[power], 1, 1e-12);
        }
    };
    for_each_spectrum(sets, {.values = values, .samples = samples, .use = use}, Runner({.threads = 1}));
}

TEST(Kernels, SpectraOfGramMatrices) {
    on_every_target([] {
        expect_traces(13);
        expect_traces(203);
    });
}

TEST(Kernels, InverseRootProductFollowsItsBranch) {
    on_every_target([] {
        Random random = seeded(3);
        for (const std::size_t count : {1U, 8U, 9U, 61U}) {
            Numbers rates = normals(count, random);
            for (double& rate : rates) rate += 0.8;
            const DoubleLanes x = as_lanes(normals(8, random))[0];
            const DoubleLanes y{{0.01, 0.1, 0.5, 1, 2, 3, 5, 9}};
            DoubleLanes real_part;
            DoubleLanes imaginary_part;
            kernels::inverse_root_product(rates, x, y, real_part, imaginary_part);
            for (std::size_t i = 0; i < DoubleLanes::count; ++i) {
                std::complex<double> expected = 1;
                for (const double rate : rates) expected /= std::sqrt(1.0 - std::complex(x[i], y[i]) * rate);
                EXPECT_LT(std::abs(std::complex(real_part[i], imaginary_part[i]) / expected - 1.0), 1e-12);
            }
        }
    });
}

TEST(Kernels, PosteriorSums) {
    on_every_target([] {
        Random random = seeded(4);
        for (const std::size_t count : {1U, 9U, 501U, 5003U}) {
            const Numbers values = normals(count, random);
            kernels::PosteriorSums sums{};
            kernels::sum_posteriors(as_lanes(values), count, {-3, 5, 0.5}, sums);
            Numbers expected(4);
            for (const double x : values) {
                const double odds = std::exp(-3 * x * x + 5 * x + 0.5);
                add_scaled(
                    expected, 1,
                    std::array{odds / (1 + odds), odds / (1 + odds) * x, odds / (1 + odds) * x * x, std::log1p(odds)});
            }
            EXPECT_THAT((Numbers{sums.p, sums.px, sums.pxx, sums.log_gain}), Pointwise(DoubleNear(1e-9), expected));
        }
    });
}

TEST(Kernels, PairScores) {
    on_every_target([] {
        constexpr std::size_t genes = 2100;
        Random random = seeded(5);
        const Numbers values = normals(genes * 16, random);
        const std::array<kernels::Strip, 4> strips{{{0, 1}, {9, 0}, {15, 0}, {3, 1}}};
        for (const bool magnitude : {false, true}) {
            std::array<kernels::PairSums, 4> set;
            std::array<kernels::PairSums, 4> everything;
            kernels::sum_pair_differences(as_lanes(values), 2, first_indices(11), strips, magnitude, set);
            kernels::sum_pair_differences(as_lanes(values), 2, first_indices(genes), strips, magnitude, everything);
            std::array<std::array<DoubleLanes, 4>, 3> out;
            kernels::pair_scores(set, 11, everything, genes, out[0], out[1], out[2]);
            for (std::size_t cell = 0; cell < 32; ++cell) {
                const kernels::Strip strip = strips[cell / 8];
                Numbers f;
                for (std::size_t gene = 0; gene < genes; ++gene)
                    f.push_back(values[gene * 16 + std::size_t{8} * strip.group + cell % 8] -
                                values[gene * 16 + strip.sample]);
                for (double& value : f) value = magnitude ? std::abs(value) : value;
                const double a = variance(NumberSpan(f).first(11)) / 11;
                const double b = variance(f) / 11;
                const double t = (mean(NumberSpan(f).first(11)) - mean(f)) / std::sqrt(a + b);
                EXPECT_NEAR(out[0][cell / 8][cell % 8], t, 1e-11);
                EXPECT_NEAR(out[2][cell / 8][cell % 8], student_to_normal(t, 10 * square(a + b) / (a * a + b * b)),
                            1e-6);
            }
        }
        // The expansion is at its worst with the fewest degrees of freedom that it is used for.
        Numbers t{-30, -8, -1, 0, 0.01, 2, 5, 12, 30};
        const Numbers given = t;
        kernels::to_normal_scores(t, 9);
        for (std::size_t i = 0; i < t.size(); ++i)
            EXPECT_NEAR(t[i], student_to_normal(given[i], 9), 3e-5 * std::abs(t[i]));
    });
}

TEST(Kernels, SplitPairsAndTriangles) {
    on_every_target([] {
        Random random = seeded(6);
        for (const std::uint32_t size : {4U, 6U, 14U}) {
            std::vector<Lanes> pairs(triangle(size));
            std::vector<Lanes> rows(size);
            const auto at = [&](std::size_t i, std::size_t k) -> float& {
                return pairs[triangle(std::max(i, k)) + std::min(i, k)][11];
            };
            double triangles = 0;
            float split = 0;
            for (std::size_t i = 0; i < size; ++i) {
                for (std::size_t j = 0; j < i; ++j) {
                    at(i, j) = static_cast<float>(random.below(9)) - 4;
                    rows[i][11] += at(i, j);
                    rows[j][11] += at(i, j);
                    split += (i == 1 || i == size - 1) != (j == 1) ? at(i, j) : 0;
                    for (std::size_t k = 0; k < j; ++k) triangles += at(i, j) * at(j, k) * at(i, k);
                }
            }
            std::array<double, Lanes::count> sums{};
            kernels::sum_triangles(pairs, size, sums);
            EXPECT_EQ(sums[11], triangles);
            std::vector<Lanes> out(4);
            kernels::add_split_pairs(pairs, rows, Indices{0, 1, 0, 2, 1, size - 1, 2, 3}, out);
            EXPECT_EQ(out[2][11], split);
        }
    });
}

}  // namespace
}  // namespace setsift::testing
