#include "classify/factorial.hpp"
#include "commands/command.hpp"
#include "commands/summary.hpp"
#include "simulate/run.hpp"

namespace setsift {
namespace {

class MergeCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        set.group("Input");
        set.positionals("shards", folders_, "DIR", "The output folders of all shards");
        session.bind_checkpoint(set, false);
    }

    Output run(Session& session) override {
        std::vector<std::filesystem::path> checkpoints;
        for (const std::string& folder : folders_)
            checkpoints.push_back(std::filesystem::path(folder) / OutputFolder::checkpoint_name);
        return as_output(merge(checkpoints, session.checkpoint()));
    }

private:
    std::vector<std::string> folders_;
};

}  // namespace

StudyResult merge(std::span<const std::filesystem::path> shards, const Checkpoint& merged) {
    const Journal journal = Journal::merge(shards, merged);
    return journal.command() == "compare" ? sum_up_comparison(journal) : sum_up_simulation(journal);
}

Output as_output(StudyResult study) {
    Output output{
        .tables = std::move(study.tables), .long_tables = std::move(study.long_tables), .log = std::move(study.log)};
    if (output.tables.contains("summary")) {
        output.summary = summarise_table(output.tables["summary"], 60,
                                         {"truth", "sample_size", "method", "runs", "top_1", "top_5", "top_10",
                                          "top_20", "false_positive_rate"}) +
                         "\n";
    }
    if (output.tables.contains("ranking")) {
        output.summary = summarise_table(output.tables["ranking"], 60,
                                         {"rank", "sets", "method", "aggregate", "median", "mean", "sd", "iqr"}) +
                         "\n";
    }
    output.summary += study.conclusion;
    output.facts["conclusion"] = study.conclusion;
    output.others["conclusion.txt"] = text_writer(std::move(study.conclusion));
    return output;
}

extern const CommandInfo merge_command{"merge", "Join the shards of simulate or compare", make_command<MergeCommand>};

}  // namespace setsift
