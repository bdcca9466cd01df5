#include <ostream>

#include "commands/session.hpp"

namespace setsift {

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
    for (const InputFile& file : inputs()) folder_->refuse_own_files({&file.path, 1});
    folder_->lock();
    checkpoint_.path = folder_->path() / kept_files_.emplace_back(OutputFolder::checkpoint_name);
    resumed_ = !checkpoint_.restart && std::filesystem::exists(checkpoint_.path);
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

void Session::start(std::string_view command, Objects objects, const std::function<bool(const Progress&)>& progress) {
    objects_ = std::move(objects);
    context_.progress = progress;
    reader_ = Reader(read_options_, context_);
    if (!out_.empty()) folder_.emplace(out_, command);
}

}  // namespace setsift
