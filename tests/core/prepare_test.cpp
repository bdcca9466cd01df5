#include "data/matrix_ops.hpp"
#include "io/builtin.hpp"
#include "setsift/normalize.hpp"
#include "support.hpp"

// From what was read to what the methods see.
namespace setsift::testing {
namespace {

std::string results_of(const Inputs& inputs, const RankOptions& options = {}) {
    return as_tsv(inputs.rank(options).table());
}

Names reasons(const Log& log) {
    Names all;
    for (const Skipped& entry : log.skipped) all.push_back(entry.name + ": " + entry.reason);
    return all;
}

TEST(Samples, AreJoinedByName) {
    const Inputs clean = made_up();
    Inputs turned = clean;
    turned.expression.matrix = transposed(clean.expression.matrix);
    EXPECT_EQ(results_of(turned), results_of(clean));

    Inputs altered = clean;
    for (std::string& name : altered.expression.matrix.columns) name = fmt::format("out/X1.{}.sorted.bam", name);
    for (std::string& name : altered.column("sample")) name.insert(0, "1-");
    std::swap(altered.sheet.columns[0], altered.sheet.columns[1]);
    EXPECT_EQ(results_of(altered), results_of(clean));

    Inputs fewer = clean;
    for (auto& column : fewer.sheet.columns) column.values.pop_back();
    EXPECT_THAT(reasons(fewer.rank({}).log), Contains("S011: not in the sample sheet"));
    fewer.column("sample")[3] = "S003b";
    EXPECT_THAT(refusal([&] { fewer.rank({}); }), HasSubstr("\"S003b\""));
    fewer.column("sample")[3] = "S010";
    EXPECT_THAT(refusal([&] { fewer.rank({}); }), HasSubstr("listed twice"));
}

TEST(Samples, MisspeltClassesAreRefused) {
    Inputs inputs = made_up();
    inputs.column("class")[0] = "Treated";
    EXPECT_THAT(refusal([&] { inputs.rank({}); }), HasSubstr("\"Treated\""));
    inputs.column("class")[0] = "traeted";
    EXPECT_THAT(refusal([&] { inputs.rank({}); }), HasSubstr("misspelt"));
}

TEST(Identifiers, AreBroughtToTheSets) {
    const GeneMap known = builtin_gene_map();
    std::map<std::string, std::string> ensembl;
    std::map<std::string, std::string> entrez;
    for (std::size_t i = 0; i < known.from.size(); ++i)
        (all_digits(known.from[i]) ? entrez : ensembl)[known.to[i]] = known.from[i];
    Inputs clean = example();
    const Names& symbols = clean.expression.matrix.rows;
    keep_rows(clean.expression.matrix, indices_where(symbols.size(), [&](std::size_t i) {
                  return ensembl.contains(symbols[i]) && entrez.contains(symbols[i]);
              }));
    const Numbers expected = clean.rank({}).table().numbers("statistic");
    const auto with_rows = [&](const std::function<std::string(const std::string&)>& rename) {
        Inputs inputs = clean;
        std::ranges::transform(symbols, inputs.expression.matrix.rows.begin(), rename);
        return inputs;
    };
    const auto expect_same = [&](const Inputs& inputs, const RankOptions& options = {}) {
        EXPECT_THAT(inputs.rank(options).table().numbers("statistic"), Pointwise(DoubleNear(1e-9), expected));
    };
    expect_same(with_rows([&](const std::string& symbol) { return ensembl[symbol] + ".12"; }));
    expect_same(with_rows([&](const std::string& symbol) { return entrez[symbol]; }));
    expect_same(with_rows([&](const std::string& symbol) { return symbol + "|" + entrez[symbol]; }));
    expect_same(with_rows(lower));

    const Inputs mouse = with_rows([](const std::string& symbol) { return symbol[0] + lower(symbol.substr(1)); });
    EXPECT_THAT(refusal([&] { mouse.rank({}); }), HasSubstr("mouse"));
    expect_same(mouse, {.data = {.ignore_case = true}});

    std::size_t row = 0;
    Inputs numbered = with_rows([&](const std::string&) { return std::to_string(++row); });
    EXPECT_THAT(refusal([&] { numbered.rank({}); }), HasSubstr("not human Entrez ids"));
    expect_same(numbered, {.data = {.gene_map = GeneMap{numbered.expression.matrix.rows, symbols}}});
    numbered.expression.other_names = {{"symbol", symbols}};
    expect_same(numbered);
}

TEST(Identifiers, CollapseAsGseaDoes) {
    const Expression probes{.matrix = {{"p1", "p2", "p3", "p4", "p5"}, {"A", "B"}, {1, 8, 2, -9, 6, 0, 5, 5, 7, 7}}};
    DataOptions options{.scale = Scale::as_is,
                        .gene_map = GeneMap{{"p1", "p2", "p3", "p4"}, {"X", "X", "X", "Y /// Z"}}};
    for (const auto& [rule, expected] : std::map<Collapse, Numbers>{{Collapse::automatic, {6, 8}},
                                                                    {Collapse::median, {2, 0}},
                                                                    {Collapse::mean, {3, -1.0 / 3}},
                                                                    {Collapse::sum, {9, -1}},
                                                                    {Collapse::abs_max, {6, -9}},
                                                                    {Collapse::highest_mean, {1, 8}}}) {
        options.collapse = rule;
        EXPECT_EQ(normalize(probes, {}, {}, {options}).values.values, expected);
    }
    EXPECT_THAT(reasons(normalize(probes, {}, {}, {options}).log),
                ElementsAre("p4: names several genes", "p5: not in the gene map"));
    options.multi_gene = MultiGene::all;
    EXPECT_THAT(normalize(probes, {}, {}, {options}).values.rows, ElementsAre("X", "Y", "Z"));
}

TEST(Identifiers, DatesAndConflictingSetsAreReported) {
    Inputs inputs = made_up();
    inputs.expression.matrix.rows[199] = "2-Sep";
    EXPECT_THAT(inputs.rank({}).log.warnings, Contains(HasSubstr("\"2-Sep\"")));
    inputs.sets[1].name = inputs.sets[0].name;
    EXPECT_THAT(refusal([&] { inputs.rank({}); }), HasSubstr("two different sets"));
}

TEST(MissingValues, AreFilledOrListed) {
    Inputs inputs = made_up();
    Matrix& matrix = inputs.expression.matrix;
    matrix.row(0)[0] = std::nan("");
    std::fill_n(matrix.row(1).begin(), 3, std::nan(""));
    const NormalizeResult result = normalize(inputs.expression, {}, {});
    EXPECT_NEAR(result.values.row(0)[0], mean(matrix.row(0).subspan(1)), 1e-12);
    EXPECT_THAT(reasons(result.log), ElementsAre("G0001: missing values in over 20% of the samples"));
}

TEST(Scale, IsInferredOrRefused) {
    const Inputs logged = made_up({.shift = 1});
    const auto transformed = [&](double (*transform)(double)) {
        Inputs inputs = logged;
        for (double& value : inputs.expression.matrix.values) value = transform(value);
        return inputs;
    };
    const Inputs linear = transformed([](double x) { return std::exp2(x); });
    EXPECT_THAT(normalize(linear.expression, {}, {}).values.values,
                Pointwise(DoubleNear(1e-12), logged.expression.matrix.values));
    const auto first_score = [&](Scale scale) {
        return result_for(linear.rank({.methods = {"gsea"}, .data = {.scale = scale}}).methods[0], "SET00").statistic;
    };
    EXPECT_EQ(first_score(Scale::automatic), first_score(Scale::as_is));
    EXPECT_NE(first_score(Scale::automatic), first_score(Scale::linear));

    EXPECT_THAT(transformed([](double x) { return std::floor(std::exp2(2 * x - 7)); }).rank({}).log.notes,
                Contains(HasSubstr("--scale counts")));
    EXPECT_THAT(transformed([](double x) { return std::exp2(x) - 20; }).rank({}).log.notes,
                Contains(HasSubstr("to a floor of 1")));
    EXPECT_THAT(refusal([&] { transformed([](double x) { return std::floor(std::exp2(x + 5)); }).rank({}); }),
                HasSubstr("--scale"));
}

}  // namespace
}  // namespace setsift::testing
