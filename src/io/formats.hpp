#pragma once
#include "io/delimited.hpp"

// One parser for each kind of file.
namespace setsift {

/// Any expression matrix: picks among the following by content.
Expression parse_expression(TextFile& file);
Expression parse_gct(TextFile& file);
Expression parse_res(TextFile& file);
Expression parse_geo_series(TextFile& file);
Expression parse_matrix_table(TextFile& file);

/// Scores may be infinite, and an RNK has no header.
Expression parse_ranks(TextFile& file);
Row parse_gene_list(TextFile& file);

/// Joins one-column matrices, such as htseq-count's or salmon's, by row name.
Expression join_sample_files(std::vector<Expression> files);
/// "out/S1/quant.sf" and "S1.counts.txt.gz" are both sample "S1".
std::string sample_name_of(const std::filesystem::path& path);

/// A table or a CLS file.
SampleSheet parse_sample_sheet(TextFile& file);
SampleSheet parse_text_table(TextFile& file);
bool is_cls(TextFile& file);
SampleSheet parse_cls(TextFile& file);

/// GMT, GMX, GRP or a table of set and gene.
GeneSets parse_gene_sets(TextFile& file);
/// CHIP or a table of identifier and gene.
GeneMap parse_gene_map(TextFile& file);

}  // namespace setsift
