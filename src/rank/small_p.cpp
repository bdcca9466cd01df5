#include "rank/small_p.hpp"

#include "permutation/tail.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_draws = 1'000'000;

/// `--tail auto` splits for this many sets at the floor. A statistic that needs every gene costs far more for each.
std::size_t affordable_splits(const PermutedStatistic& statistic) {
    return statistic.needs().all_genes || statistic.needs().catalogue ? 5 : 100;
}

class Resolver {
public:
    Resolver(const Method& method, const MethodInput& input, Scores& scores)
        : method_(method),
          input_(input),
          statistic_(method.request().statistic),
          scores_(scores),
          draws_(scores.p_value.size(), real(scores.draws)),
          tail_(scores.p_value),
          sources_(scores.p_value.size(), "count") {}

    /// Each round has four times the draws, and starts with the earlier ones. A set goes on only while no draw has
    /// reached it, so its p stays valid.
    const Null& draw_on(const Null& first, Indices& sets) {
        const Null* null = &first;
        while (scores_.fdr.empty() && !scores_.unreached.empty() && 4 * scores_.draws <= most_draws &&
               std::ranges::max(pick(benjamini_hochberg(scores_.p_value), scores_.unreached)) >= significance_level) {
            sets = std::exchange(scores_.unreached, {});
            latest_ = method_.redraw(input_.problem.sets().subset(sets), 4 * scores_.draws);
            null = &latest_;
            scores_.draws = null->draws;
            for (std::size_t i = 0; i < sets.size(); ++i) {
                tail_[sets[i]] = scores_.p_value[sets[i]] = null->p_value(i);
                sources_[sets[i]] = "count";
                draws_[sets[i]] = real(null->draws);
                if (null->reached(i) == 0) scores_.unreached.push_back(sets[i]);
            }
            fit(*null, sets);
        }
        return *null;
    }

    void fit(const Null& null, const Indices& sets) {
        if (null.extremes.empty()) return;
        const TailFit fit(*statistic_, input_.problem.design(), null);
        for (std::size_t i = 0; i < sets.size(); ++i) {
            if (null.extremes[i].empty()) continue;
            // The count bounds what the fit may claim.
            const double p = scores_.p_value[sets[i]];
            tail_[sets[i]] = std::clamp(null.p_for_chance(i, fit.chance(i)), null.reached(i) == 0 ? 0 : p / 4, p);
            sources_[sets[i]] = "fit";
        }
    }

    void split(const Null& null, const Indices& sets) {
        const Indices chosen = indices_where(null.extremes.size(), [&](std::size_t i) { return null.reached(i) == 0; });
        std::vector<Scorer> scorers(input_.runner.workers(), Scorer(input_.problem, input_.runner));
        input_.runner.for_each("small p-values", chosen.size(), [&](std::size_t item, std::size_t worker) {
            const std::uint32_t i = chosen[item];
            const std::uint32_t set = sets[i];
            const auto chance = chance_by_splitting(input_.problem, *statistic_, input_.problem.sets()[set], null, i,
                                                    input_.seed, scorers[worker], input_.runner.serial());
            tail_[set] =
                chance ? std::min(null.p_for_chance(i, *chance), scores_.p_value[set]) : std::min(tail_[set], 1e-13);
            if (chance) sources_[set] = "splitting";
        });
    }

    void add_columns() {
        scores_.details.add_column("permutations", std::move(draws_));
        if (statistic_ == nullptr || input_.options.tail == TailEstimator::none) return;
        scores_.details.add_column("p_tail", std::move(tail_));
        scores_.details.add_column("p_tail_source", std::move(sources_));
    }

private:
    const Method& method_;
    const MethodInput& input_;
    const PermutedStatistic* statistic_;
    Scores& scores_;
    Numbers draws_;
    Numbers tail_;
    Table::Texts sources_;
    Null latest_;
};

}  // namespace

void resolve_small_p(const Method& method, const MethodInput& input, bool count_is_fixed, const Null& null,
                     Scores& scores) {
    if (scores.draws == 0) return;
    Resolver resolver(method, input, scores);
    Indices sets = first_indices(scores.p_value.size());
    resolver.fit(null, sets);
    const Null& last = count_is_fixed ? null : resolver.draw_on(null, sets);
    const TailEstimator estimator = input.options.tail;
    const bool affordable = !count_is_fixed && !last.extremes.empty() &&
                            scores.unreached.size() <= affordable_splits(*method.request().statistic);
    if (estimator == TailEstimator::splitting || (estimator == TailEstimator::automatic && affordable))
        resolver.split(last, sets);
    resolver.add_columns();
}

}  // namespace setsift
