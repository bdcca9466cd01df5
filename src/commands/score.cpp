#include "commands/command.hpp"
#include "data/matrix_ops.hpp"
#include "report/plot_data.hpp"
#include "scores/score_options.hpp"

namespace setsift {
namespace {

class ScoreCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_study_inputs(set);
        bind_options(set, options_);
    }

    Output run(Session& session) override {
        StudyInputs inputs = session.study_inputs(options_.data);
        ScoreResult result =
            score(std::move(inputs.expression), inputs.sheet, inputs.sets, options_, session.context());
        Matrix& scores = result.scores;
        Output output{.summary = fmt::format("Scored {} in {}.\n", count_of(scores.rows.size(), "set"),
                                             count_of(scores.columns.size(), "sample")),
                      .log = std::move(result.log)};
        // Every column but the first is a sample, so a name that two collections share carries its collection.
        const std::vector<std::string> names = scores.rows;
        for (std::size_t set = 0; set < names.size(); ++set) {
            scores.rows[set] = unique_name(names[set], result.collections[set], is_repeated(names, set));
        }
        output.tables["scores"] = as_table(scores, "set");
        if (result.samples.columns.empty()) return output;
        Table& samples = output.tables["samples"];
        samples.add_column("sample", scores.columns);
        for (auto& column : result.samples.columns) samples.add_column(column.name, std::move(column.values));
        return output;
    }

private:
    ScoreOptions options_;
};

}  // namespace

extern const CommandInfo score_command{"score", "Give each set a value in each sample", make_command<ScoreCommand>};

}  // namespace setsift
