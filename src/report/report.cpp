#include "data/scale.hpp"
#include "report/pages.hpp"

namespace setsift {

std::string preparation_in_words(const Output& run) {
    const std::string asked = option_of(run, "scale");
    const auto scale_is = [&](std::string_view scale) {
        return asked == scale || std::ranges::any_of(run.log.notes, [&](const std::string& note) {
                   return note.starts_with(fmt::format("{} {}", chosen_scale_note, scale));
               });
    };
    if (scale_is("counts"))
        return "Read counts were filtered, normalised by TMM (Robinson and Oshlack 2010, Genome Biol 11:R25) and "
               "converted to log2 counts per million, as in edgeR. ";
    if (!scale_is("linear")) return "";
    const bool unlogged_gsea = std::ranges::any_of(
        run.log.notes, [](const std::string& note) { return note.starts_with(unlogged_gsea_note); });
    return unlogged_gsea ? "Expression values were log2-transformed, except for GSEA. "
                         : "Expression values were log2-transformed. ";
}

Report make_report(const Output& run) {
    // A merged study is reported as what it merges; a shard has no summary, and no report.
    if (run.tables.contains("results")) return sets_report(run);
    if (run.tables.contains("top_k")) return simulation_report(run);
    if (run.tables.contains("by_rank")) return compare_report(run);
    const std::map<std::string_view, Report (*)(const Output&)> pages{{"score", scores_report},
                                                                      {"models", models_report},
                                                                      {"classify", classify_report},
                                                                      {"train", train_report},
                                                                      {"predict", predict_report}};
    const auto page = pages.find(run.command);
    return page == pages.end() ? Report() : page->second(run);
}

}  // namespace setsift
