// The share of sets with p <= 0.05 and p <= 0.001 when labels are random, by method, class sizes and set size.
//
//   calibration EXPRESSION SETS RUNS METHOD...
#include <fmt/format.h>

#include <map>

#include "data/matrix_ops.hpp"
#include "data/study.hpp"
#include "rank/ranking.hpp"
#include "setsift/io.hpp"
#include "support/random.hpp"

namespace setsift {
namespace {

/// By set size: the tests, and those at or below each level.
using Counts = std::map<std::string, std::array<double, 3>>;

std::string size_class(std::size_t size) {
    return size <= 20 ? "10-20" : size <= 60 ? "21-60" : "61-500";
}

std::vector<Counts> count_run(const Study& study, std::span<const MethodRun> methods, std::size_t cases,
                              std::size_t samples, std::size_t run, const Runner& runner) {
    Random random(1, Purpose::simulation, run);
    Indices chosen = first_indices(study.values.columns.size());
    random.shuffle(chosen);
    chosen.resize(samples);
    Numbers labels(samples);
    std::fill_n(labels.begin(), cases, 1);
    const Matrix values = with_columns(study.values, chosen);
    const Design design({.response = labels});
    Log unread;
    std::vector<Counts> counts;
    for (const Scores& scores : score_sets(Problem(values, study.sets.members, design, runner), std::nullopt, methods,
                                           random.bits64(), false, runner, unread)) {
        Counts& own = counts.emplace_back();
        for (std::size_t set = 0; set < study.sets.size(); ++set) {
            add_scaled(own[size_class(study.sets.members[set].size())], 1,
                       std::array{1.0, real(scores.p_value[set] <= 0.05), real(scores.p_value[set] <= 0.001)});
        }
    }
    return counts;
}

void measure(std::span<const std::string> words) {
    const Runner runner;
    Reader reader;
    Log unread;
    Measurements measurements =
        assemble(reader.expression(words.first(1)), {}, reader.gene_sets(words[1]), {}, nullptr, unread);
    const Study study = prepare_all(measurements, {}, false, runner, unread);
    const std::vector<MethodRun> methods = choose_methods(words.subspan(3), {}, nullptr, unread);
    fmt::print("method\tclasses\tset_size\tat_0.05\tat_0.001\n");
    for (const auto& sizes : std::vector<std::array<std::size_t, 2>>{{10, 20}, {20, 40}, {8, 40}, {4, 40}}) {
        std::vector<Counts> totals(methods.size());
        const auto count = [&](std::size_t run, std::size_t) {
            return count_run(study, methods, sizes[0], sizes[1], run, runner.serial());
        };
        runner.in_order("", std::stoul(words[2]), count, [&](std::size_t, const std::vector<Counts>& counts) {
            for (std::size_t i = 0; i < counts.size(); ++i) {
                for (const auto& [size, own] : counts[i]) add_scaled(totals[i][size], 1, own);
            }
        });
        for (std::size_t i = 0; i < methods.size(); ++i) {
            for (const auto& [size, own] : totals[i])
                fmt::print("{}\t{} and {}\t{}\t{:.4f}\t{:.5f}\n", methods[i].label, sizes[0], sizes[1] - sizes[0], size,
                           own[1] / own[0], own[2] / own[0]);
        }
    }
}

}  // namespace
}  // namespace setsift

int main(int count, char** words) {
    if (count < 5) return 2;
    setsift::measure(std::vector<std::string>(words + 1, words + count));
}
