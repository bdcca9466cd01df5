// How often p_tail is within a factor of 3 of the truth. For each set, the statistics that 100 and 10 of 10^7
// labellings reach stand in for observed ones, and are estimated from 10,000 other labellings.
//
//   tail EXPRESSION SHEET SETS
#include "permutation/tail.hpp"

#include <fmt/format.h>

#include <atomic>
#include <deque>

#include "data/study.hpp"
#include "rank/ranking.hpp"
#include "setsift/io.hpp"

namespace setsift {
namespace {

constexpr std::size_t true_draws = 10'000'000;

/// An observed statistic that nothing reaches makes the engine keep the extremes of every set.
class Unreachable : public PermutedStatistic {
public:
    explicit Unreachable(const PermutedStatistic& inner) : inner_(inner) {}
    GeneNeeds needs() const override { return inner_.needs(); }
    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        inner_.score(panel, scored, work, out);
        if (observed_.exchange(false)) std::ranges::fill(out, Lanes{{1e30F}});
    }

private:
    const PermutedStatistic& inner_;
    mutable std::atomic<bool> observed_ = true;
};

void measure(std::span<const std::string> words) {
    const Runner runner;
    Reader reader;
    Log unread;
    const DesignOptions two_classes;
    Measurements measurements = assemble(reader.expression(words.first(1)), reader.sample_sheet(words[1]),
                                         reader.gene_sets(words[2]), {}, &two_classes, unread);
    const Study study = prepare_all(measurements, {}, false, runner, unread);
    const Design design(measurements.comparison->variables);
    const Problem problem(study.values, study.sets.members, design, runner);
    const MethodOptions options;
    const MethodInput input{problem, options, 0, 1, false, runner, unread};

    const std::vector<std::string> names{"ancova", "samgs", "gsa", "safe", "gsea"};
    std::vector<std::unique_ptr<Method>> methods;
    for (const MethodRun& run : choose_methods(names, options, nullptr, unread))
        methods.push_back(run.info->make(input));
    const auto draw = [&](std::size_t count, std::uint64_t seed) {
        std::deque<Unreachable> statistics;
        std::vector<NullRequest> requests;
        for (const auto& method : methods)
            requests.push_back({&statistics.emplace_back(*method->request().statistic), count, false, true});
        return PermutationEngine(problem, problem.sets(), seed, runner).run(requests);
    };
    const std::vector<Null> truths = draw(true_draws, 2);
    std::vector<Null> nulls = draw(MethodOptions::default_permutations, 1);

    fmt::print("method\ttrue_p\tsets\tfit\tsplitting\n");
    std::vector<Scorer> scorers(runner.workers(), Scorer(problem, runner));
    for (std::size_t i = 0; i < names.size(); ++i) {
        const PermutedStatistic& statistic = *methods[i]->request().statistic;
        Null& null = nulls[i];
        null.tail = statistic.tail();
        for (const std::size_t reached : {100U, 10U}) {
            const double truth = real(reached) / true_draws;
            const auto close = [&](double chance) { return real(chance <= 3 * truth && 3 * chance >= truth); };
            for (std::size_t set = 0; set < study.sets.size(); ++set)
                null.observed[set] = truths[i].extremes[set][reached - 1].first;
            const TailFit fit(statistic, design, null);
            Numbers by_fit(study.sets.size());
            Numbers by_splitting(study.sets.size());
            runner.for_each("", study.sets.size(), [&](std::size_t set, std::size_t worker) {
                by_fit[set] = close(fit.chance(set));
                by_splitting[set] = close(chance_by_splitting(problem, statistic, problem.sets()[set], null, set, 1,
                                                              scorers[worker], runner.serial())
                                              .value_or(0));
            });
            fmt::print("{}\t{}\t{}\t{:.2f}\t{:.2f}\n", names[i], truth, study.sets.size(), mean(by_fit),
                       mean(by_splitting));
        }
    }
}

}  // namespace
}  // namespace setsift

int main(int count, char** words) {
    if (count != 4) return 2;
    setsift::measure(std::vector<std::string>(words + 1, words + count));
}
