#pragma once
#include "permutation/statistic.hpp"

namespace setsift {

/// One thread's buffers for turning a batch of labellings into set statistics.
class Scorer {
public:
    Scorer(const Problem& problem, Runner runner) : problem_(problem), runner_(std::move(runner)) {}

    /// To be filled before `load`.
    std::span<Indices> arrangements() { return arrangements_; }

    void load(const Projector& projector, GeneNeeds needs) { projector.project(arrangements_, needs, batch_); }

    /// The statistics of the loaded batch's first `used` labellings, as [panel][set].
    std::span<const Lanes> score(const PermutedStatistic& statistic, ScoredSets scored, std::size_t used) {
        const std::size_t sets = scored.sets.size();
        const std::size_t panels = pieces_of(used, Lanes::count);
        work_.gene_scores.resize(problem_.genes());
        if (statistic.needs().all_genes) work_.gene_ranks.resize(problem_.genes());
        statistics_.resize(panels_per_batch * sets);
        for (std::size_t panel = 0; panel < panels; ++panel) {
            statistic.score(batch_.panel(panel), scored, work_, std::span(statistics_).subspan(panel * sets, sets));
            runner_.poll();
        }
        return std::span(statistics_).first(panels * sets);
    }

private:
    const Problem& problem_;
    Runner runner_;
    std::vector<Indices> arrangements_{batch_size};
    Projector::Batch batch_;
    Workspace work_;
    std::vector<Lanes> statistics_;
};

}  // namespace setsift
