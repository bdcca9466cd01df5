#include "permutation/engine.hpp"

#include <atomic>

#include "permutation/scorer.hpp"
#include "support/memory.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_kept_bytes = std::size_t{256} << 20;

/// How many of a batch's labellings count towards `draws`.
std::size_t used_in(std::size_t batch, std::size_t draws) {
    return std::min(batch_size, draws - std::min(draws, batch * batch_size));
}

/// Sums batches into a `Null`.
class Counter {
public:
    struct Batch {
        std::vector<Tally> tallies;
        std::vector<std::pair<std::uint32_t, Null::Draw>> extremes;
    };

    /// `observed` holds the observed labelling in its first lanes.
    Counter(const NullRequest& request, std::span<const Lanes> observed, Null& null)
        : null_(null), wanted_(std::clamp<std::size_t>(null.draws / 30, batch_size + 1, 300)), bars_(observed.size()) {
        null.tail = request.statistic->tail();
        for (const Lanes& lanes : observed) null.observed.push_back(lanes[0]);
        null.tallies.resize(observed.size());
        const std::size_t batches_that_fit = most_kept_bytes / (panels_per_batch * observed.size_bytes());
        null.kept_batches = request.keep_draws ? std::min(pieces_of(null.draws, batch_size), batches_that_fit) : 0;
        reserve_large(null.kept, null.kept_batches * panels_per_batch * observed.size());
        null.kept.resize(null.kept_batches * panels_per_batch * observed.size());

        if (request.keep_extremes && !null.enumerated && null.draws >= 2 * wanted_)
            null.extremes.resize(observed.size());
        for (auto& bar : bars_) bar = -HUGE_VALF;
    }

    /// On any thread.
    Batch count(std::size_t batch, std::span<const Lanes> statistics) const {
        const std::size_t sets = bars_.size();
        const std::size_t used = used_in(batch, null_.draws);
        Batch counted{std::vector<Tally>(sets), {}};
        kernels::tally(statistics, used, null_.observed, counted.tallies);
        if (batch < null_.kept_batches)
            std::ranges::copy(statistics, null_.kept.data() + batch * panels_per_batch * sets);
        for (std::uint32_t set = 0; set < null_.extremes.size(); ++set) {
            const float bar = bars_[set].load(std::memory_order_relaxed);
            const Tally& own = counted.tallies[set];
            if (bar == HUGE_VALF ||
                std::min(own.at_least, null_.tail == Tail::upper ? own.at_least : own.at_most) >= Null::well_counted)
                continue;
            for (std::size_t lane = 0; lane < used; ++lane) {
                const float value = (null_.looks_up(set) ? 1.0F : -1.0F) *
                                    statistics[lane / Lanes::count * sets + set][lane % Lanes::count];
                if (value >= bar)
                    counted.extremes.push_back({set, {value, static_cast<std::uint32_t>(batch * batch_size + lane)}});
            }
        }
        return counted;
    }

    /// In the order of the batches.
    void add(const Batch& counted) {
        for (std::size_t set = 0; set < counted.tallies.size(); ++set) null_.tallies[set] += counted.tallies[set];
        for (const auto& [set, draw] : counted.extremes) {
            null_.extremes[set].push_back(draw);
            if (null_.extremes[set].size() >= 3 * wanted_ || null_.reached(set) >= Null::well_counted) prune(set);
        }
    }

    void finish() {
        for (std::size_t set = 0; set < null_.extremes.size(); ++set) {
            prune(set);
            std::ranges::sort(null_.extremes[set], std::greater());
        }
    }

private:
    /// A bar only rises, and only drops draws that could not stay, so it does not matter when a thread sees it.
    void prune(std::size_t set) {
        std::vector<Null::Draw>& draws = null_.extremes[set];
        if (null_.reached(set) >= Null::well_counted) {
            draws.clear();
            bars_[set].store(HUGE_VALF, std::memory_order_relaxed);
        } else if (draws.size() > wanted_) {
            std::ranges::nth_element(draws, draws.begin() + static_cast<std::ptrdiff_t>(wanted_ - 1), std::greater());
            draws.resize(wanted_);
            bars_[set].store(draws.back().first, std::memory_order_relaxed);
        }
    }

    Null& null_;
    std::size_t wanted_;
    std::vector<std::atomic<float>> bars_;
};

}  // namespace

PermutationEngine::PermutationEngine(const Problem& problem, const SetIndex& sets, std::uint64_t seed, Runner runner)
    : problem_(problem),
      sets_(sets),
      members_(&sets == &problem.sets() ? problem.members() : sets.genes_held(problem.genes())),
      seed_(seed),
      runner_(std::move(runner)) {}

std::vector<Null> PermutationEngine::run(std::span<const NullRequest> requests) const {
    std::vector<Null> nulls(requests.size());
    const double possible = count_labellings(problem_.design());
    // A design may be small enough to enumerate at one method's count, but not at another's.
    for (const bool enumerated : {true, false}) {
        const Indices chosen = indices_where(requests.size(), [&](std::size_t i) {
            return requests[i].statistic != nullptr && (possible <= real(requests[i].permutations)) == enumerated;
        });
        std::vector<Null*> targets;
        for (const std::uint32_t i : chosen) {
            nulls[i] = {.draws = enumerated ? static_cast<std::size_t>(possible) : requests[i].permutations,
                        .enumerated = enumerated};
            targets.push_back(&nulls[i]);
        }
        if (!chosen.empty()) run_pass(pick(requests, chosen), targets);
    }
    return nulls;
}

void PermutationEngine::run_pass(std::span<const NullRequest> requests, std::span<Null* const> nulls) const {
    const auto needs_of = [&](std::size_t batch) {
        GeneNeeds needs;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            if (used_in(batch, nulls[i]->draws) > 0) needs |= requests[i].statistic->needs();
        }
        return needs;
    };
    const Labellings labellings(problem_.design(), std::ranges::max(nulls, {}, &Null::draws)->draws, seed_);
    const Projector projector(problem_, members_, needs_of(0), runner_);
    std::vector<Scorer> scorers(runner_.workers(), Scorer(problem_, runner_));

    std::ranges::fill(scorers[0].arrangements(), first_indices(problem_.samples()));
    scorers[0].load(projector, needs_of(0));
    std::vector<Counter> counters;
    for (std::size_t i = 0; i < requests.size(); ++i)
        counters.emplace_back(requests[i], scorers[0].score(*requests[i].statistic, {sets_, members_}, 1), *nulls[i]);

    const auto count_batch = [&](std::size_t batch, std::size_t worker) {
        labellings.batch(batch, scorers[worker].arrangements());
        scorers[worker].load(projector, needs_of(batch));
        std::vector<Counter::Batch> counted(requests.size());
        for (std::size_t i = 0; i < requests.size(); ++i) {
            const std::size_t used = used_in(batch, nulls[i]->draws);
            if (used > 0)
                counted[i] =
                    counters[i].count(batch, scorers[worker].score(*requests[i].statistic, {sets_, members_}, used));
        }
        return counted;
    };
    runner_.in_order("permutations", pieces_of(labellings.size(), batch_size), count_batch,
                     [&](std::size_t, const std::vector<Counter::Batch>& counted) {
                         for (std::size_t i = 0; i < counted.size(); ++i) counters[i].add(counted[i]);
                     });
    for (Counter& counter : counters) counter.finish();
}

void PermutationEngine::revisit(const PermutedStatistic& statistic, const Null& null, const Visitor& visit) const {
    const Labellings labellings(problem_.design(), null.draws, seed_);
    std::optional<Projector> projector;
    if (null.kept_batches * batch_size < null.draws) projector.emplace(problem_, members_, statistic.needs(), runner_);
    std::vector<Scorer> scorers(runner_.workers(), Scorer(problem_, runner_));
    runner_.for_each(
        "false discovery rates", pieces_of(null.draws, batch_size), [&](std::size_t batch, std::size_t worker) {
            const std::size_t used = used_in(batch, null.draws);
            const bool anew = batch >= null.kept_batches;
            if (anew) {
                labellings.batch(batch, scorers[worker].arrangements());
                scorers[worker].load(*projector, statistic.needs());
            }
            const auto statistics = anew ? scorers[worker].score(statistic, {sets_, members_}, used)
                                         : std::span(null.kept).subspan(batch * panels_per_batch * sets_.size());
            for (std::size_t lane = 0; lane < used; lane += Lanes::count) {
                visit(statistics.subspan(lane / Lanes::count * sets_.size(), sets_.size()),
                      std::min(Lanes::count, used - lane), worker);
            }
        });
}

}  // namespace setsift
