#include <algorithm>

#include "io/builtin.hpp"
#include "io/formats.hpp"

namespace setsift {
namespace {

template <class Parse>
auto parse_resource(const std::string& name, Parse parse) {
    ByteSource source(name, *resource(name));
    const ReadOptions options;
    Log log;
    TextFile file(source, options, log);
    return parse(file);
}

/// The files of a folder, and salmon's quant.sf in each of its subfolders.
std::vector<std::string> sample_files_in(const std::filesystem::path& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().filename().string().starts_with('.') || entry.path().extension() == ".summary") continue;
        if (entry.is_regular_file()) paths.push_back(entry.path());
        for (const char* name : {"quant.sf", "quant.sf.gz"}) {
            if (entry.is_directory() && std::filesystem::exists(entry.path() / name))
                paths.push_back(entry.path() / name);
        }
    }
    if (paths.size() < 2) refuse("{}: is a folder, but does not hold a file for each sample", folder.string());
    std::ranges::sort(paths);
    return paths;
}

}  // namespace

template <class Parse>
auto Reader::read(const std::filesystem::path& path, Parse parse) {
    ByteSource source(path == "-" ? "/dev/stdin" : path);
    TextFile file(source, options_, log_, Runner({.threads = 1, .progress = context_.progress}));
    auto result = parse(file);
    file.finish();
    files_.push_back({path.string(), source.checksum()});
    return result;
}

Expression Reader::expression(const std::filesystem::path& path) {
    return read(path, parse_expression);
}

Expression Reader::expression(std::span<const std::string> paths) {
    std::error_code unreadable;  // Opening the file reports it.
    if (paths.size() == 1 && std::filesystem::is_directory(paths[0], unreadable))
        return expression(sample_files_in(paths[0]));
    std::vector<Expression> files;
    for (const std::string& path : paths) files.push_back(expression(std::filesystem::path(path)));
    if (files.empty()) refuse("--expression is required");
    return files.size() == 1 ? std::move(files[0]) : join_sample_files(std::move(files));
}

SampleSheet Reader::sample_sheet(const std::filesystem::path& path) {
    return read(path, parse_sample_sheet);
}

SampleSheet Reader::text_table(const std::filesystem::path& path) {
    return read(path, parse_text_table);
}

Expression Reader::ranks(const std::filesystem::path& path) {
    return read(path, parse_ranks);
}

std::vector<std::string> Reader::gene_list(const std::filesystem::path& path) {
    return read(path, parse_gene_list);
}

GeneMap Reader::gene_map(const std::filesystem::path& path) {
    return read(path, parse_gene_map);
}

GeneSets Reader::gene_sets(const std::filesystem::path& path) {
    std::error_code absent;
    const std::string name = path.string() + ".gmt.gz";
    if (!resource(name) || std::filesystem::is_regular_file(path, absent)) return read(path, parse_gene_sets);
    Checksum checksum;
    checksum.add(*resource(name));
    files_.push_back({path.string(), checksum.hex()});
    note(log_, "{}: the built-in collection from MSigDB v7.5.1 (CC BY 4.0)", path.string());
    return parse_resource(name, parse_gene_sets);
}

std::string Reader::text(const std::filesystem::path& path) {
    return read(path, [](TextFile& file) {
        std::string text;
        while (const auto line = file.next()) (text += *line) += '\n';
        return text;
    });
}

GeneMap builtin_gene_map() {
    return parse_resource("human_genes.tsv.gz", [](TextFile& file) {
        GeneMap map;
        // Each line is a symbol and then its identifiers.
        while (const auto line = file.next()) {
            const Row cells = split(*line, "\t");
            map.from.insert(map.from.end(), cells.begin() + 1, cells.end());
            map.to.resize(map.from.size(), cells[0]);
        }
        return map;
    });
}

}  // namespace setsift
