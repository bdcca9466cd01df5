#include "permutation/engine.hpp"

#include <cmath>

namespace setsift {
namespace {

constexpr std::size_t most_kept_bytes = std::size_t{256} << 20;

Indices members_of(const SetIndex& sets, std::size_t genes) {
    const Indices popularity = sets.popularity(genes);
    return indices_where(genes, [&](std::size_t gene) { return popularity[gene] > 0; });
}

/// How many of a batch's labellings count towards `draws`.
std::size_t used_in(std::size_t batch, std::size_t draws) {
    return std::min(batch_size, draws - std::min(draws, batch * batch_size));
}

}  // namespace

double Null::p_value(std::size_t reached, std::size_t among) const {
    const double observed_labelling = enumerated ? 0 : 1;
    return std::min(
        1.0, std::max(real(reached) + observed_labelling, 1.0) / std::max(real(among) + observed_labelling, 1.0));
}

double Null::z(std::size_t set) const {
    const double centre = tallies[set].sum / real(draws);
    const double spread = tallies[set].squares / real(draws) - square(centre);
    return spread > 1e-6 * square(centre) ? (observed[set] - centre) / std::sqrt(spread) : 0;
}

/// One thread's part of a pass.
class PermutationEngine::Scorer {
public:
    Scorer(const PermutationEngine& engine, const Projector& projector) : engine_(engine), projector_(projector) {}

    void load_observed(GeneNeeds needs) {
        std::ranges::fill(arrangements_, first_indices(engine_.problem_.samples()));
        projector_.project(arrangements_, needs, batch_);
    }

    void load(const Labellings& labellings, std::size_t batch, GeneNeeds needs) {
        labellings.batch(batch, arrangements_);
        projector_.project(arrangements_, needs, batch_);
    }

    /// The statistics of the loaded batch's first `used` labellings, as [panel][set].
    std::span<const Lanes> score(const PermutedStatistic& statistic, std::size_t used) {
        const std::size_t sets = engine_.sets_.size();
        const std::size_t panels = pieces_of(used, Lanes::count);
        work_.gene_scores.resize(engine_.problem_.genes());
        if (statistic.needs().all_genes) work_.gene_ranks.resize(engine_.problem_.genes());
        statistics_.resize(panels_per_batch * sets);
        for (std::size_t panel = 0; panel < panels; ++panel) {
            statistic.score(batch_.panel(panel), {engine_.sets_, engine_.members_}, work_,
                            std::span(statistics_).subspan(panel * sets, sets));
            engine_.runner_.poll();
        }
        return std::span(statistics_).first(panels * sets);
    }

private:
    const PermutationEngine& engine_;
    const Projector& projector_;
    std::vector<Indices> arrangements_{batch_size};
    Projector::Batch batch_;
    Workspace work_;
    std::vector<Lanes> statistics_;
};

PermutationEngine::PermutationEngine(const Problem& problem, const SetIndex& sets, std::uint64_t seed, Runner runner)
    : problem_(problem),
      sets_(sets),
      members_(members_of(sets, problem.genes())),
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
    std::vector<Scorer> scorers(runner_.workers(), Scorer(*this, projector));

    scorers[0].load_observed(needs_of(0));
    for (std::size_t i = 0; i < requests.size(); ++i) {
        Null& null = *nulls[i];
        for (const Lanes& lanes : scorers[0].score(*requests[i].statistic, 1)) null.observed.push_back(lanes[0]);
        null.tallies.resize(sets_.size());
        const std::size_t kept = pieces_of(null.draws, Lanes::count) * sets_.size();
        if (requests[i].keep_draws && kept * sizeof(Lanes) <= most_kept_bytes) null.kept.resize(kept);
    }

    using Tallies = std::vector<std::vector<Tally>>;
    const auto count_batch = [&](std::size_t batch, std::size_t worker) {
        Tallies tallies(requests.size());
        scorers[worker].load(labellings, batch, needs_of(batch));
        for (std::size_t i = 0; i < requests.size(); ++i) {
            Null& null = *nulls[i];
            const std::size_t used = used_in(batch, null.draws);
            if (used == 0) continue;
            const auto statistics = scorers[worker].score(*requests[i].statistic, used);
            tallies[i].resize(sets_.size());
            kernels::tally(statistics, used, null.observed, tallies[i]);
            if (!null.kept.empty())
                std::ranges::copy(statistics, null.kept.data() + batch * panels_per_batch * sets_.size());
        }
        return tallies;
    };
    runner_.in_order("permutations", pieces_of(labellings.size(), batch_size), count_batch,
                     [&](std::size_t, const Tallies& tallies) {
                         for (std::size_t i = 0; i < tallies.size(); ++i) {
                             for (std::size_t set = 0; set < tallies[i].size(); ++set)
                                 nulls[i]->tallies[set] += tallies[i][set];
                         }
                     });
}

void PermutationEngine::revisit(const PermutedStatistic& statistic, const Null& null, const Visitor& visit) const {
    const Labellings labellings(problem_.design(), null.draws, seed_);
    std::optional<Projector> projector;
    std::vector<Scorer> scorers;
    if (null.kept.empty()) {
        projector.emplace(problem_, members_, statistic.needs(), runner_);
        scorers = std::vector(runner_.workers(), Scorer(*this, *projector));
    }
    runner_.for_each(
        "false discovery rates", pieces_of(null.draws, batch_size), [&](std::size_t batch, std::size_t worker) {
            const std::size_t used = used_in(batch, null.draws);
            if (projector) scorers[worker].load(labellings, batch, statistic.needs());
            const auto statistics = projector ? scorers[worker].score(statistic, used)
                                              : std::span(null.kept).subspan(batch * panels_per_batch * sets_.size());
            for (std::size_t lane = 0; lane < used; lane += Lanes::count) {
                visit(statistics.subspan(lane / Lanes::count * sets_.size(), sets_.size()),
                      std::min(Lanes::count, used - lane), worker);
            }
        });
}

}  // namespace setsift
