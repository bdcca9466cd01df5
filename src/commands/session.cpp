#include <ostream>

#include "commands/command.hpp"

namespace setsift {
namespace {

const std::string& required(std::string_view option, const std::string& path) {
    if (path.empty()) refuse("--{} is required", option);
    return path;
}

}  // namespace

void Session::bind_expression(OptionSet& set) {
    set.group("Input");
    set.texts("expression", expression_, "FILE",
              "Genes by samples: TSV, CSV, GCT, RES, xlsx or GEO; or a file for each sample, or their folder");
}

void Session::bind_sheet(OptionSet& set) {
    set.group("Input");
    set.text("pheno", sheet_, "FILE", "A sample sheet or a CLS file");
    set.group("Reading files");
    set.choice("cls-order", read_options_.cls_order, {"auto", "appearance", "index"},
               "Whether a CLS's first name is the first code to appear, or the lowest");
}

void Session::bind_sets(OptionSet& set) {
    set.group("Input");
    set.texts("sets", sets_, "FILE",
              "GMT, GMX, GRP or a table of set and gene; or hallmark or reactome. May be repeated");
}

void Session::bind_gene_map(OptionSet& set) {
    set.group("Input");
    set.text("gene-map", gene_map_, "FILE", "A CHIP file, or a table of identifier and gene");
}

void Session::bind_study_inputs(OptionSet& set) {
    bind_expression(set);
    bind_sheet(set);
    bind_sets(set);
    bind_gene_map(set);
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
    return reader_.text(required(option, path));
}

SampleSheet Session::table(std::string_view option, const std::string& path) {
    return reader_.text_table(required(option, path));
}

Expression Session::ranks(std::string_view option, const std::string& path) {
    return reader_.ranks(required(option, path));
}

std::vector<std::string> Session::gene_list(std::string_view option, const std::string& path) {
    return reader_.gene_list(required(option, path));
}

Output::Writer text_writer(std::string text) {
    return [text = std::move(text)](std::ostream& out) { out << text; };
}

void Session::bind_checkpoint(OptionSet& set, bool shardable) {
    set.group("Running");
    set.flag("restart", checkpoint_.restart, "Discard the checkpoint in the output folder");
    if (!shardable) return;
    const auto assign = [this](const OptionSet::Words& words) {
        const auto sides = split(words[0], "/");
        if (sides.size() != 2) refuse("--shard is {}, but must look like 3/10", quote(words[0]));
        checkpoint_.shards = static_cast<std::size_t>(OptionSet::parse("shard", sides[1], {1, 1e6}, true));
        checkpoint_.shard = static_cast<std::size_t>(
            OptionSet::parse("shard", sides[0], {1, static_cast<double>(checkpoint_.shards)}, true));
    };
    set.add({"shard", "Do part I of N, from 1; merge joins the parts", set.current_group(), OptionSpec::Kind::single,
             "I/N"},
            assign, [this] { return OptionSet::Words{fmt::format("{}/{}", checkpoint_.shard, checkpoint_.shards)}; });
}

Checkpoint Session::checkpoint() {
    checkpoint_.skipped_in_reading = reader_.log().skipped;
    if (!folder_) return checkpoint_;
    folder_->lock();
    checkpoint_.path = folder_->path() / checkpoint_name;
    kept_files_.emplace_back(checkpoint_name);
    return checkpoint_;
}

void Session::bind_common(OptionSet& set) {
    set.group("Reading files");
    set.text("encoding", read_options_.encoding, "NAME", "Of the text files, such as UTF-16 or WINDOWS-1252");
    set.choice("decimal", read_options_.decimal, {"auto", "point", "comma"},
               "The decimal mark of a matrix, where it is ambiguous");
    set.group("Running");
    set.text("out", out_, "DIR", "Where the results go. A rerun replaces the earlier run's files and touches no other");
    set.number("threads", context_.threads, {0, 1e6}, "0 is every core that the process may use");
    set.flag("no-report", no_report_, "Write tables only");
}

void Session::start(std::string_view command, const std::function<bool(const Progress&)>& progress) {
    context_.progress = progress;
    reader_ = Reader(read_options_, context_);
    if (!out_.empty()) folder_.emplace(out_, command);
}

Expression Session::expression() {
    return reader_.expression(expression_);
}

SampleSheet Session::sheet() {
    return sheet_.empty() ? SampleSheet() : reader_.sample_sheet(sheet_);
}

GeneSets Session::sets() {
    GeneSets all;
    for (const std::string& path : sets_) {
        GeneSets sets = reader_.gene_sets(path);
        const bool name_taken = !sets.empty() && std::ranges::count(all, sets[0].collection, &GeneSet::collection) > 0;
        for (GeneSet& set : sets) {
            if (name_taken) set.collection = path;
            all.push_back(std::move(set));
        }
    }
    return all;
}

std::optional<GeneMap> Session::gene_map() {
    return gene_map_.empty() ? std::nullopt : std::optional(reader_.gene_map(gene_map_));
}

void bind_preset(OptionSet& set, MethodOptions& tests, SetLimits& limits) {
    const OptionSet::Words presets{"none", "hua2014"};
    const auto assign = [&tests, &limits, presets](const OptionSet::Words& words) {
        const bool hua = OptionSet::position("preset", words[0], presets) == 1;
        tests = hua ? MethodOptions::hua2014() : MethodOptions();
        limits = hua ? hua2014_limits : SetLimits();
    };
    set.add(
        {"preset", "hua2014 sets sizes 10-150 and the original programs' counts and nulls. An explicit option beats it",
         "Tests", OptionSpec::Kind::single, join(presets, "|")},
        assign, [&tests, presets] { return OptionSet::Words{presets[tests.method_permutations.empty() ? 0 : 1]}; });
}

}  // namespace setsift
