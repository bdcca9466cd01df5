#include "commands/command.hpp"
#include "rank/rank_options.hpp"

namespace setsift {
namespace {

class RankCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_study_inputs(set);
        bind_preset(set, options_.tests, options_.limits);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        StudyInputs inputs = session.study_inputs(options_.data);
        return as_output(rank(std::move(inputs.expression), inputs.sheet, inputs.sets, options_, session.context()));
    }

private:
    RankOptions options_;
};

}  // namespace

extern const CommandInfo rank_command{"rank", "Test which gene sets differ between samples", make_command<RankCommand>};

}  // namespace setsift
