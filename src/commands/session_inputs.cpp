#include "checkpoint/identity.hpp"
#include "commands/session.hpp"
#include "data/samples.hpp"

// Each input comes from memory if a front end handed it over, and otherwise from the file that its option names.
namespace setsift {
namespace {

const std::string& required(std::string_view option, const std::string& path) {
    if (path.empty()) refuse("--{} is required", option);
    return path;
}

std::string checksum_of_object(const Expression& expression) {
    return checksum_of(expression.matrix);
}

std::string checksum_of_object(const SampleSheet& sheet) {
    Json columns;
    for (const auto& column : sheet.columns) columns.push_back({column.name, column.values});
    return checksum_of(columns);
}

std::string checksum_of_object(const GeneSets& sets) {
    std::string text;
    for (const GeneSet& set : sets) text += set.name + "\t" + join(set.genes, "\t") + "\n";
    return checksum_of(Json(text));
}

std::string checksum_of_object(const GeneMap& map) {
    return checksum_of(Json{map.from, map.to});
}
std::string checksum_of_object(const std::vector<std::string>& names) {
    return checksum_of(Json(names));
}
std::string checksum_of_object(const std::string& text) {
    return checksum_of(Json(text));
}

std::string checksum_of_object(const std::vector<Dataset>& datasets) {
    Json parts;
    for (const Dataset& own : datasets)
        parts.push_back({own.name, checksum_of_object(own.expression), checksum_of_object(own.sheet)});
    return checksum_of(parts);
}

}  // namespace

template <class Read>
std::invoke_result_t<Read> Session::take(std::string_view option, Read read) {
    const auto found = objects_.find(option);
    if (found == objects_.end()) return read();
    auto* object = std::get_if<std::invoke_result_t<Read>>(&found->second);
    if (object == nullptr) refuse("--{} cannot be given as this kind of object", option);
    if (folder_) taken_.push_back({fmt::format("({}, from memory)", option), checksum_of_object(*object)});
    return std::move(*object);
}

std::vector<InputFile> Session::inputs() const {
    std::vector<InputFile> all = reader_.files();
    all.insert(all.end(), taken_.begin(), taken_.end());
    return all;
}

Expression Session::expression() {
    return take("expression", [&] { return reader_.expression(expression_); });
}

SampleSheet Session::sheet() {
    return take("pheno", [&] { return sheet_.empty() ? SampleSheet() : reader_.sample_sheet(sheet_); });
}

GeneSets Session::sets() {
    return take("sets", [&] {
        GeneSets all;
        for (const std::string& path : sets_) {
            GeneSets sets = reader_.gene_sets(path);
            const bool name_taken =
                !sets.empty() && std::ranges::count(all, sets[0].collection, &GeneSet::collection) > 0;
            for (GeneSet& set : sets) {
                if (name_taken) set.collection = path;
                all.push_back(std::move(set));
            }
        }
        return all;
    });
}

std::optional<GeneMap> Session::gene_map() {
    if (gene_map_.empty() && !objects_.contains("gene-map")) return std::nullopt;
    return take("gene-map", [&] { return reader_.gene_map(gene_map_); });
}

StudyInputs Session::study_inputs(DataOptions& data) {
    // The small files come first, so that a mistake in one is found before the matrix is read.
    StudyInputs inputs;
    inputs.sheet = sheet();
    inputs.sets = sets();
    data.gene_map = gene_map();
    inputs.expression = expression();
    return inputs;
}

std::string Session::text(std::string_view option, const std::string& path) {
    return take(option, [&] { return reader_.text(required(option, path)); });
}

SampleSheet Session::table(std::string_view option, const std::string& path) {
    return take(option, [&] { return path.empty() ? SampleSheet() : reader_.text_table(path); });
}

Expression Session::ranks(std::string_view option, const std::string& path) {
    return take(option, [&] { return reader_.ranks(required(option, path)); });
}

std::vector<std::string> Session::gene_list(std::string_view option, const std::string& path) {
    return take(option, [&] { return reader_.gene_list(required(option, path)); });
}

std::vector<Dataset> Session::datasets(std::string_view option, const std::string& path) {
    return take(option, [&] {
        const SampleSheet list = reader_.text_table(required(option, path));
        const auto column = [&](std::string_view name) { return sheet_column(list, name, "datasets column"); };
        const std::filesystem::path folder = std::filesystem::path(path).parent_path();
        std::vector<Dataset> all;
        for (const std::string& name : column("name")) {
            const std::string expression = folder / column("expression")[all.size()];
            SampleSheet sheet = reader_.sample_sheet(folder / column("pheno")[all.size()]);
            all.push_back({name, reader_.expression({&expression, 1}), std::move(sheet)});
        }
        return all;
    });
}

}  // namespace setsift
