#include "commands/command.hpp"
#include "commands/summary.hpp"
#include "rank/rank_options.hpp"
#include "report/plot_data.hpp"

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

Output as_output(RankResult result) {
    Output output{.summary = fmt::format("Tested {}.\n{}", result.comparison, summarise_sets(result.methods)),
                  .log = std::move(result.log)};
    output.tables["results"] = result.table();
    output.facts = {{"comparison", result.comparison},
                    {"measured_share", fmt::format("{:.4g}", result.measured_share)}};
    if (result.classes.size() == 2)
        output.facts.insert({{"reference", result.classes[0]}, {"case", result.classes[1]}});
    add_plot_data(result, output);
    output.tables["genes"] = std::move(result.genes);
    if (result.methods.size() > 1) {
        output.tables["consensus"] = result.consensus();
        output.tables["agreement"] = result.agreement();
    }
    return output;
}

extern const CommandInfo rank_command{"rank", "Test which gene sets differ between samples", make_command<RankCommand>};

}  // namespace setsift
