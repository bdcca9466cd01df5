#include "commands/command.hpp"
#include "commands/summary.hpp"
#include "rank/rank_options.hpp"

namespace setsift {
namespace {

class RankCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_expression(set);
        session.bind_sheet(set);
        session.bind_sets(set);
        session.bind_gene_map(set);
        bind_preset(set, options_.tests, options_.limits);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        const GeneSets sets = session.sets();
        const SampleSheet sheet = session.sheet();
        options_.data.gene_map = session.gene_map();
        RankResult result = rank(session.expression(), sheet, sets, options_, session.context());
        Output output{.summary = fmt::format("Tested {}.\n{}", result.comparison, summarise_sets(result.methods)),
                      .log = std::move(result.log)};
        output.tables["results"] = result.table();
        output.tables["genes"] = std::move(result.genes);
        return output;
    }

private:
    RankOptions options_;
};

}  // namespace

extern const CommandInfo rank_command{"rank", "Test which gene sets differ between samples", make_command<RankCommand>};

}  // namespace setsift
