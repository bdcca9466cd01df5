#include "commands/outputs.hpp"

#include <ostream>

#include "commands/summary.hpp"
#include "report/plot_data.hpp"
#include "support/text.hpp"

namespace setsift {

Output::Writer text_writer(std::string text) {
    return [text = std::move(text)](std::ostream& out) { out << text; };
}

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
    output.facts = {{"conclusion", study.conclusion}, {"seed", study.seed}};
    output.others["conclusion.txt"] = text_writer(std::move(study.conclusion));
    return output;
}

}  // namespace setsift
