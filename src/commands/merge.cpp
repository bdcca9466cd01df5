#include "classify/factorial.hpp"
#include "commands/command.hpp"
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

extern const CommandInfo merge_command{"merge", "Join the shards of simulate or compare", make_command<MergeCommand>};

}  // namespace setsift
