#pragma once
#include <filesystem>
#include <iosfwd>
#include <span>

#include "setsift/context.hpp"
#include "setsift/data.hpp"
#include "setsift/table.hpp"

namespace setsift {

enum class DecimalMark { automatic, point, comma };
/// How the codes of a CLS file map to its class names.
enum class ClsOrder { automatic, appearance, index };

struct ReadOptions {
    std::string encoding = "UTF-8";  ///< Any name that iconv knows.
    DecimalMark decimal = DecimalMark::automatic;
    ClsOrder cls_order = ClsOrder::automatic;
};

/// A file that was read, with the XXH128 of its bytes.
struct InputFile {
    std::string path;
    std::string checksum;
};

/// Reads users' files, plain, gzipped or xlsx, from disk or a pipe. Formats are recognised by content.
class Reader {
public:
    explicit Reader(ReadOptions options = {}, Context context = {})
        : options_(std::move(options)), context_(std::move(context)) {}

    Expression expression(const std::filesystem::path& path);
    /// One htseq-count or salmon file for each sample. A single path may also be a whole matrix or a folder.
    Expression expression(std::span<const std::string> paths);
    SampleSheet sample_sheet(const std::filesystem::path& path);
    /// A file, or the name of a built-in collection: "hallmark" or "reactome".
    GeneSets gene_sets(const std::filesystem::path& path);
    GeneMap gene_map(const std::filesystem::path& path);
    /// An RNK file, or a table with a row of numbers for each gene.
    Expression ranks(const std::filesystem::path& path);
    /// A list of names, or those that start the rows of a table.
    std::vector<std::string> gene_list(const std::filesystem::path& path);
    /// Any table with a header, as columns of text.
    SampleSheet text_table(const std::filesystem::path& path);
    /// A whole text file.
    std::string text(const std::filesystem::path& path);

    /// Every repair made so far.
    const Log& log() const { return log_; }
    const std::vector<InputFile>& files() const { return files_; }

private:
    template <class Parse>
    auto read(const std::filesystem::path& path, Parse parse);

    ReadOptions options_;
    Context context_;
    Log log_;
    std::vector<InputFile> files_;
};

/// UTF-8 TSV. Text that a spreadsheet would run as a formula gets a leading apostrophe, which `Reader` removes.
void write_tsv(std::ostream& out, const Table& table, bool with_header = true, const Context& context = {.threads = 1});

}  // namespace setsift
