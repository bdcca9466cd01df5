#include "setsift/normalize.hpp"

#include "commands/command.hpp"
#include "data/data_options.hpp"
#include "data/matrix_ops.hpp"

namespace setsift {
namespace {

class NormalizeCommand : public Command {
public:
    void bind(OptionSet& set, Session& session) override {
        session.bind_study_inputs(set);
        bind_options(set, options_.design);
        bind_options(set, options_.data);
    }

    Output run(Session& session) override {
        StudyInputs inputs = session.study_inputs(options_.data);
        NormalizeResult result =
            normalize(std::move(inputs.expression), inputs.sheet, inputs.sets, options_, session.context());
        Output output{.summary = fmt::format("{} by {}.\n", count_of(result.values.rows.size(), "gene"),
                                             count_of(result.values.columns.size(), "sample")),
                      .log = std::move(result.log)};
        output.tables["expression"] = as_table(result.values, "gene");
        return output;
    }

private:
    NormalizeOptions options_;
};

}  // namespace

extern const CommandInfo normalize_command{"normalize", "Write the matrix as the methods would see it",
                                           make_command<NormalizeCommand>};

}  // namespace setsift
