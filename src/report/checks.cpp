#include "report/plot_data.hpp"
#include "report/set_results.hpp"
#include "stats/connectivity.hpp"
#include "stats/distributions.hpp"

namespace setsift {
namespace {

using Names = std::vector<std::string>;

template <class Test>
Names methods_where(const SetResults& results, Test test) {
    Names chosen;
    std::ranges::copy_if(results.methods, std::back_inserter(chosen), test);
    return chosen;
}

Check sample_check(const Table& samples) {
    std::size_t smallest = samples.row_count();
    for (const std::string& name : Rows(samples).levels("class"))
        smallest = std::min(smallest, Rows(samples).where("class", name).size());
    const bool enough = smallest >= 10 && samples.row_count() >= 30;
    const std::string size =
        count_of(samples.row_count(), "sample") +
        (smallest < samples.row_count() ? fmt::format(", with {} in the smallest class", smallest) : "");
    return {enough, "Sample size",
            size + (enough ? "."
                           : ". Lists from studies this small change much from one study to the next; --stability "
                             "shows by how much.")};
}

Check connectivity_check(const Table& shades) {
    const Matrix values = decode_shades(shades, first_indices(shades.row_count()));
    const std::size_t step = values.rows.size() / 64 + 1;
    const Indices counts =
        connectivity(values, indices_where(values.rows.size(), [&](std::size_t gene) { return gene % step == 0; }),
                     Runner({.threads = 1}));
    const double share = median({counts.begin(), counts.end()}) / real(values.rows.size());
    const double df = real(values.columns.size()) - 2;
    const double by_chance = 2 * student_upper(std::sqrt(df / 3), df);
    const bool low = share < by_chance + 0.05;
    return {
        low, "Connectivity",
        fmt::format(
            "A typical gene correlates (|r| > 0.5) with {} of the others{}.{}", percent(share),
            by_chance > 0.005 ? fmt::format("; chance alone gives {}", percent(by_chance)) : "",
            low ? ""
                : " Many sets then move together, and every method is less able to single out the one at the cause.")};
}

Check histogram_check(const SetResults& results) {
    const Names piled_high = methods_where(results, [&](const std::string& method) {
        const Numbers p = Rows(results.results).where("method", method).numbers("p_value");
        const double high = real(std::ranges::count_if(p, [](double own) { return own > 0.9; }));
        return high > 0.2 * real(p.size()) + 3 * std::sqrt(0.1 * real(p.size()));
    });
    if (piled_high.empty())
        return {true, "P-value histogram",
                "No excess of p-values near 1, which would point to a null that does not fit."};
    return {false, "P-value histogram",
            fmt::format("Under {}, p-values pile up near 1. A batch or another source of variation that the design "
                        "leaves out can do this, and hides real changes.",
                        in_words(piled_high))};
}

Check floor_check(const SetResults& results) {
    const Names tied = methods_where(results, [&](const std::string& method) {
        const Rows rows = Rows(results.results).where("method", method).first(5);
        const Numbers draws = results.results.has("permutations") ? rows.numbers("permutations") : Numbers{NAN};
        return rows.size() == 5 && rows.numbers("p_value").back() <= 2.5 / draws.back();
    });
    if (tied.empty())
        return {true, "Permutation floor", "The top of the list is not tied at the smallest possible p-value."};
    return {false, "Permutation floor",
            fmt::format("Under {}, the top sets share the smallest p-value that the permutations allow. They are "
                        "ordered by their distance from the null, never by the file.",
                        in_words(tied))};
}

Check saturation_check(const SetResults& results) {
    const Names saturated = methods_where(results, [&](const std::string& method) {
        const MethodInfo* info = SetResults::info(method);
        return info != nullptr && info->self_contained && results.sets >= 10 &&
               2 * results.significant(method) > results.sets;
    });
    if (saturated.empty()) return {true, "Selectivity", "No self-contained test calls most sets significant."};
    return {false, "Selectivity",
            fmt::format("Most sets are significant under {}, which ask whether a set changes at all. With a difference "
                        "this broad, read the order of the list and not "
                        "its length, or ask which sets change more than others with camera or gsea.",
                        in_words(saturated))};
}

}  // namespace

std::vector<Check> automatic_checks(const SetResults& results) {
    const Output& run = results.run;
    const double measured = to_number(fact_of(run, "measured_share")).value_or(1);
    std::vector<Check> checks{{measured >= 0.5, "Identifiers",
                               fmt::format("{} of the genes in the sets were measured.{}", percent(measured),
                                           measured >= 0.5 ? "" : " Each set is judged on the part of it that was.")}};
    if (run.command != "ora") checks.push_back(histogram_check(results));  // Small overlaps always pile up at 1.
    if (run.command != "rank") {
        checks.push_back({false, "Correlated genes",
                          "This test treats genes as independent, so its p-values are too small for sets whose genes "
                          "move together. With the samples at hand, rank avoids that."});
        return checks;
    }
    checks.insert(checks.end(), {sample_check(run.tables.at("samples")), connectivity_check(run.tables.at("shades")),
                                 floor_check(results), saturation_check(results)});
    return checks;
}

}  // namespace setsift
