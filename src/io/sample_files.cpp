#include "io/formats.hpp"
#include "support/order.hpp"

namespace setsift {

std::string sample_name_of(const std::filesystem::path& path) {
    std::filesystem::path name = path.filename();
    while (is_one_of(lower(name.extension().string()), {".gz", ".txt", ".tsv", ".csv", ".tab", ".sf", ".counts",
                                                        ".count", ".htseq", ".genes", ".results", ".out"})) {
        name = name.stem();
    }
    std::string sample = name.string();
    if (const std::size_t star = sample.rfind("ReadsPerGene"); star != std::string::npos) {
        sample.resize(star);
        if (sample.ends_with('_') || sample.ends_with('.')) sample.pop_back();
    }
    return sample.empty() || sample == "quant" ? std::filesystem::absolute(path).parent_path().filename().string()
                                               : sample;
}

Expression join_sample_files(std::vector<Expression> files) {
    const Expression& first = files[0];
    const Indices first_order = ascending_order(first.matrix.rows);
    const Row names = pick(first.matrix.rows, first_order);
    Expression joined{.matrix = {.rows = first.matrix.rows, .values = std::vector<double>(names.size() * files.size())},
                      .other_names = first.other_names,
                      .known_counts = first.known_counts,
                      .source = fmt::format("{} and {} more", first.source, files.size() - 1)};
    for (std::size_t sample = 0; sample < files.size(); ++sample) {
        const Matrix& one = files[sample].matrix;
        if (one.columns.size() != 1) {
            refuse("{}: has {} columns of values, but several --expression files must hold one sample each",
                   files[sample].source, one.columns.size());
        }
        const Indices order = ascending_order(one.rows);
        if (const Row own = pick(one.rows, order); own != names) {
            Row differing;
            std::ranges::set_symmetric_difference(own, names, std::back_inserter(differing));
            refuse(
                "{} and {} do not have the same rows: only one has {}. One may be truncated, or counted with another "
                "annotation",
                first.source, files[sample].source, examples(differing));
        }
        joined.matrix.columns.push_back(one.columns[0]);
        for (std::size_t i = 0; i < order.size(); ++i) {
            joined.matrix.values[first_order[i] * files.size() + sample] = one.values[order[i]];
        }
    }
    // Counters often give every file the same header, such as "count".
    if (sorted_distinct(joined.matrix.columns).size() == 1) {
        for (std::size_t i = 0; i < files.size(); ++i) joined.matrix.columns[i] = sample_name_of(files[i].source);
    }
    return joined;
}

}  // namespace setsift
