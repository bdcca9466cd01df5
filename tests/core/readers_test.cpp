#include <zlib.h>

#include "data/matrix_ops.hpp"
#include "support.hpp"

namespace setsift::testing {
namespace {

class Readers : public ::testing::Test {
protected:
    Expression expression(std::string_view bytes) { return reader.expression(folder.write("x.txt", bytes)); }
    SampleSheet sheet(std::string_view bytes) { return reader.sample_sheet(folder.write("p.txt", bytes)); }
    std::string matrix_refusal(std::string_view bytes) {
        return refusal([&] { expression(bytes); });
    }
    std::string gzipped(std::string_view bytes) {
        gzFile file = gzopen((folder / "packed").c_str(), "wb");
        gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
        gzclose(file);
        return read_bytes(folder / "packed");
    }

    TemporaryFolder folder;
    Reader reader;
};

constexpr std::string_view clean = "gene\tS1\tS2\tS3\nTP53\t1.5\t2\t-3\nNANOG\t4\t5.25\t6\n";

TEST_F(Readers, MatricesAsPeopleSaveThem) {
    for (const std::string& bytes : Names{
             std::string(clean), gzipped(clean), gzipped(clean.substr(0, 20)) + gzipped(clean.substr(20)),
             "\ufeffgene\tS1\tS2\tS3\r\nTP53\t1.5\t2\t-3\r\n\r\nNANOG\t4\t5.25\t6",
             "gene\tS1\tS2\tS3\rTP53\t 1.5 \t+2\t\u22123\rNANOG\t4\t5.25\t6e0\r",
             "\"S1\" \"S2\" \"S3\"\n\"TP53\" 1.5 2 -3\n\"NANOG\" 4 5.25 6\n",
             "\"\",\"S1\",\"S2\",\"S3\"\n\"TP53\",\" 1.50\",2,-3\n\"NANOG\",4,5.25,6\n",
             "sep=;\nTable 1;;;\n;;;\ngene;S1;S2;S3\nTP53;1,5;2;-3\nNANOG;4;5,25;6\n;;;\n",
             "S1,S2,S3,gene\n1.5,2,-3,TP53\n4.0,5.25,6,NANOG\n", ",gene,S1,S2,S3\n0,TP53,1.5,2,-3\n1,NANOG,4,5.25,6\n",
             ("gene,Description,S1,S2,S3,Length\nTP53,\"the \"\"guardian\"\",\nof the "
              "genome\",1.5,2,-3,99\nNANOG,na,4,5.25,6,98\n"),
             "# made by a script\n#gene\tS1\tS2\tS3\nTP53\t1.5\t2\t-3\t\nNANOG\t4\t5.25\t6\t\n",
             "#1.2\t\t\t\t\n2 3\t\t\t\t\nName\tDescription\tS1\tS2\tS3\nTP53\t7157\t1.5\t2\t-3\nNANOG\t\t4\t5.25\t6\n",
             ("#1.3\n2\t3\t1\t1\nid\tlength\tS1\tS2\tS3\nclass\tna\ta\tb\t-666\nTP53\t9\t1.5\t2\t-3\nNANOG\t8\t4\t5."
              "25\t6\n"),
             ("Description\tAccession\tS1\t\tS2\t\tS3\n\n2\nx\tTP53\t1.5\tP\t2\tA\t-3\tM\ny\tNANOG\t4\tP\t5."
              "25\tP\t6\tP\n"),
             ("!Series_title\t\"x\"\n!series_matrix_table_begin\n\"ID_REF\"\t\"S1\"\t\"S2\"\t\"S3\"\n\"TP53\"\t1."
              "5\t2\t-"
              "3\n\"NANOG\"\t4\t5.25\t6\n!series_matrix_table_end\n")}) {
        SCOPED_TRACE(bytes);
        EXPECT_EQ(as_tsv(as_table(expression(bytes).matrix, "gene")), clean);
    }
}

TEST_F(Readers, BadMatricesAreLocated) {
    EXPECT_THAT(matrix_refusal("g\tS1\tS2\nA\t1\t2\nB\t8.41.27\t2\n"),
                HasSubstr("x.txt:3: column \"S1\" of row \"B\" holds \"8.41.27\""));
    EXPECT_THAT(matrix_refusal("g\tS1\tS2\nA\t1\t2\nB\t2\nC\t1\t1\n"), HasSubstr(":3: row \"B\" has 2 cells"));
    EXPECT_THAT(matrix_refusal("g\tS1\tS2\nA\t1\t2\nB\t-Inf\t2\n"), HasSubstr("log of zero"));
    EXPECT_THAT(matrix_refusal("g\tS1\tS2\nA\t1,234\t2\n"), HasSubstr("--decimal"));
    EXPECT_THAT(matrix_refusal("g;S1;S2\nA;1,5;2,5\nB;1.25;2\n"), HasSubstr("\"1.25\""));
    EXPECT_THAT(matrix_refusal("g\tS1\nA\t1\nB\xe9\t2\n"), HasSubstr(":3: the bytes here are not UTF-8"));
    EXPECT_THAT(matrix_refusal("#1.2\n3\t1\nName\tDescription\tS1\nA\tx\t1\n"),
                HasSubstr("declares 3 rows but holds 1"));
    EXPECT_THAT(matrix_refusal("#1.2\n1000000000000\t1\n"), HasSubstr("past the limit"));
    EXPECT_THAT(matrix_refusal("!Series_title\tx\n!series_matrix_table_begin\nID_REF\tS1\n!series_matrix_table_end\n"),
                HasSubstr("supplementary"));
    EXPECT_THAT(matrix_refusal("A\t1.5\t2.5\nB\t1.1\t2\n"), HasSubstr("add a header"));
    EXPECT_THAT(matrix_refusal(""), HasSubstr("is empty"));
}

TEST_F(Readers, DamagedGzipIsRefused) {
    std::string packed = gzipped(clean);
    EXPECT_THAT(matrix_refusal(packed.substr(0, packed.size() - 3)), HasSubstr("truncated"));
    packed[packed.size() - 6] ^= 1;
    EXPECT_THAT(matrix_refusal(packed), HasSubstr("damaged"));
    EXPECT_THAT(matrix_refusal(gzipped(std::string(40 << 20, 'x'))), HasSubstr("limit"));
}

TEST_F(Readers, OptionsSettleEncodingAndDecimalMarks) {
    reader = Reader({.encoding = "WINDOWS-1252", .decimal = DecimalMark::point});
    const Matrix matrix = expression("g\tS\xe9\tS2\nA\t1,234\tNA\n").matrix;
    EXPECT_THAT(matrix.columns, ElementsAre("Sé", "S2"));
    EXPECT_EQ(matrix.values[0], 1234);
    EXPECT_TRUE(std::isnan(matrix.values[1]));
}

TEST_F(Readers, GeoCharacteristicsBecomeColumns) {
    const SampleSheet annotations =
        expression(
            "!Series_title\tx\n!Sample_characteristics_ch1\t\"tissue: liver\"\t\"age: "
            "5\"\n!Sample_characteristics_ch1\t\"\"\t\"tissue: lung\"\n"
            "!series_matrix_table_begin\nID_REF\tA\tB\np\t1\tnull\n!series_matrix_table_end\n")
            .annotations;
    EXPECT_THAT(annotations.columns.at(0).values, ElementsAre("liver", "lung"));
    EXPECT_THAT(annotations.columns.at(1).values, ElementsAre("", "5"));
}

TEST_F(Readers, ReadCounters) {
    const Expression counted = expression(
        "# Program:featureCounts "
        "v2\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tout/A.bam\nG1\t1;1\t5;9\t7;20\t+;+\t14\t3\n");
    EXPECT_TRUE(counted.known_counts);
    EXPECT_THAT(counted.matrix.values, ElementsAre(3));

    const Names htseq{folder.write("A.counts.txt", "G1\t1\nG2\t2\n__no_feature\t900\n"),
                      folder.write("B.counts.txt", "G2\t4\nG1\t3\n__no_feature\t800\n")};
    EXPECT_EQ(as_tsv(as_table(reader.expression(htseq).matrix, "g")), "g\tA\tB\nG1\t1\t3\nG2\t2\t4\n");
    folder.write("B.counts.txt", "G1\t3\nG3\t3\n");
    EXPECT_THAT(refusal([&] { reader.expression(htseq); }), HasSubstr("\"G2\""));

    for (const char* sample : {"C", "D"})
        folder.write(fmt::format("salmon/{}/quant.sf", sample),
                     "Name\tLength\tEffectiveLength\tTPM\tNumReads\nT1\t900\t700\t5.5\t12.5\n");
    EXPECT_EQ(as_tsv(as_table(reader.expression(Names{folder / "salmon"}).matrix, "g")), "g\tC\tD\nT1\t12.5\t12.5\n");
}

TEST_F(Readers, Cls) {
    for (const char* labels : {"A A B", "0 0 1", "x\tx\ty\t", "1 1 2"})
        EXPECT_THAT(sheet(fmt::format("3 2 1\n#A B\n{}\n", labels)).columns[0].values, ElementsAre("A", "A", "B"));
    EXPECT_THAT(sheet("3 2 1\n# A B\nB B A\n").columns[0].values, ElementsAre("B", "B", "A"));
    EXPECT_THAT(reader.log().warnings, Contains(HasSubstr("GSEA would read them the other way")));
    EXPECT_THAT(refusal([&] { sheet("3 2 1\n# A B\n1 1 0\n"); }), HasSubstr("--cls-order"));
    EXPECT_THAT(refusal([&] { sheet("4 2 1\n# A B\n0 1 1\n"); }), HasSubstr("declares 4 samples but holds 3"));
    EXPECT_TRUE(sheet("#numeric\n#dose\n0 5 10\n").numeric);
    reader = Reader({.cls_order = ClsOrder::index});
    EXPECT_THAT(sheet("3 2 1\n# A B\n1 1 0\n").columns[0].values, ElementsAre("B", "B", "A"));
}

TEST_F(Readers, GeneSets) {
    for (const auto& [name, bytes] :
         std::map<std::string, std::string>{{"a.gmt", "X\tna\tA\tB\tC\nY\t\tD\t\t\n"},
                                            {"b.gmt.txt", "X\t\tA,1.0\tB,1.0\tC,1.0\r\n\r\nY\t\tD,1.0\r\n"},
                                            {"c.gmx", "X\tY\nna\tna\nA\tD\nB\t\nC\tnull\n"},
                                            {"d.txt", "X\tY\nna\tna\nA\tD\nB\t\nC\t\n"},
                                            {"e.csv", "gene,pathway\nA,X\nD,Y\nB,X\nC,X\n"},
                                            {"f.tsv", "X\tA\nX\tB\nX\tC\nY\tD\n"}}) {
        SCOPED_TRACE(name);
        const GeneSets sets = reader.gene_sets(folder.write(name, bytes));
        ASSERT_EQ(sets.size(), 2);
        EXPECT_EQ(sets[0].name + sets[1].name, "XY");
        EXPECT_THAT(sets[0].genes, ElementsAre("A", "B", "C"));
        EXPECT_THAT(sets[1].genes, ElementsAre("D"));
    }
    EXPECT_EQ(reader.gene_sets(folder.write("mine.grp", "# note\nA\nB\n")).at(0).name, "mine");
    EXPECT_EQ(reader.gene_sets("hallmark").size(), 50);
    EXPECT_EQ(reader.gene_sets("reactome").size(), 1615);
}

TEST_F(Readers, GeneMapsAndLists) {
    const GeneMap map =
        reader.gene_map(folder.write("a.chip", "Gene Title\tGene Symbol\tProbe Set ID\nx\tTP53\t1_at\ny\t---\t2_at\n"));
    EXPECT_THAT(map.from, ElementsAre("1_at"));
    EXPECT_THAT(map.to, ElementsAre("TP53"));
    for (const char* bytes :
         {"A\nB\n", "gene\nA\nB\n", "\"\",\"x\"\n\"1\",\"A\"\n\"2\",\"B\"\n", "A, B\n", "S1\tS2\nA\t1\t2\nB\t1\t2\n"}) {
        EXPECT_THAT(reader.gene_list(folder.write("genes.txt", bytes)), ElementsAre("A", "B")) << bytes;
    }
    EXPECT_THAT(reader.gene_list(folder.write("genes.txt", "GC\nB\n")), ElementsAre("GC", "B"));
    EXPECT_THAT(reader.gene_map(folder.write("map.txt", "PROBEID\tGENENAME\tSYMBOL\n1_at\ttumor protein\tTP53\n")).to,
                ElementsAre("TP53"));
}

TEST_F(Readers, WhateverIsWrittenReadsBack) {
    Random random = seeded(1);
    const Names pieces{"=", "+", "-", "@", "'", "\"", ",", ";", "é", "1", "a b", "</script>", "../x", "\\"};
    const auto awkward_name = [&](std::size_t number) {
        std::string name;
        for (std::size_t i = random.below(4); i > 0; --i) name += pieces[random.below(pieces.size())];
        return fmt::format("{}n{}", name, number);
    };
    for (int round = 0; round < 200; ++round) {
        Matrix matrix;
        for (std::size_t i = 2 + random.below(5); i > 0; --i) matrix.columns.push_back(awkward_name(i));
        for (std::size_t i = 1 + random.below(300); i > 0; --i) matrix.rows.push_back(awkward_name(i));
        for (std::size_t i = matrix.rows.size() * matrix.columns.size(); i > 0; --i)
            matrix.values.push_back(normal(random) * std::pow(10, random.below(12) - 6.0));
        const std::string text = as_tsv(as_table(matrix, "gene"));
        for (const char* start : {"\n=", "\n+", "\n@", "\n-", "\t="})
            ASSERT_THAT(text, ::testing::Not(HasSubstr(start)));
        const Matrix back = expression(text).matrix;
        ASSERT_EQ(back.rows, matrix.rows);
        ASSERT_EQ(as_tsv(as_table(back, "gene")), text);
    }
}

TEST_F(Readers, ADamagedFileIsReadOrRefused) {
    Random random = seeded(2);
    const std::string_view noise = "\t\n\r\",;# 0.e-!";
    std::size_t refused = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = Names{std::string(clean), "#1.3\n1\t2\t0\t1\nid\tA\tB\nc\ta\tb\nG\t1\t2\n",
                                  "2 2 1\n# A B\nA B\n", "X\tna\tA\tB\n"}[random.below(4)];
        for (int edit = 0; edit < 3; ++edit)
            bytes.replace(random.below(bytes.size()), random.below(3), 1, noise[random.below(noise.size())]);
        const auto path = folder.write("damaged", bytes);
        for (const auto& read :
             std::vector<std::function<void()>>{[&] { reader.expression(path); }, [&] { reader.sample_sheet(path); },
                                                [&] { reader.gene_sets(path); }, [&] { reader.ranks(path); }}) {
            try {
                read();
            } catch (const InputError&) {
                ++refused;
            }
        }
    }
    EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace setsift::testing
