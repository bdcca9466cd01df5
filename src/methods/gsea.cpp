#include <cmath>

#include "kernels/enrichment.hpp"
#include "methods/gsea_fdr.hpp"
#include "methods/gsea_metric.hpp"
#include "stats/walk.hpp"

namespace setsift {
namespace {

/// GSEA (Subramanian et al. 2005): the extreme of a running sum down the ranked genes, against labellings that give
/// an extreme of the same sign.
class Gsea : public Method, PermutedStatistic {
public:
    explicit Gsea(const MethodInput& input) : Method(input), metric_(problem_, input.options.gsea_metric) {}

    NullRequest request() const override { return {this, input_.permutations, input_.detailed}; }
    GeneNeeds needs() const override { return metric_.needs(); }
    Tail tail() const override { return Tail::same_sign; }
    /// Ranks saturate.
    double growth(double r) const override { return std::copysign(std::sqrt(std::abs(r)), r); }

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        const double weight = input_.options.gsea_weight;
        metric_.score(panel, work.gene_scores);
        kernels::rank_lanes(work.gene_scores, kernels::Ties::row_order, work.ranking, work.gene_ranks);
        if (weight != 0 && weight != 1) kernels::signed_power(work.gene_scores, static_cast<float>(weight));
        const auto steps = std::span<const Lanes>(work.gene_scores).first(weight == 0 ? 0 : work.gene_scores.size());
        kernels::enrichment_by_set(work.gene_ranks, steps, problem_.genes(), scored.sets, kernels::WalkScore::extreme,
                                   work.sorting, out);
    }

    Scores finish(const Null& null, const PermutationEngine& engine) const override {
        Scores scores = permutation_scores(null);
        scores.gene_evidence = metric_.observed();
        scores.is_signed = true;
        const RankedList ranked(scores.gene_evidence, input_.options.gsea_weight);
        const SetIndex positions = sets_.positions_in(ranked.genes());
        const SignedMeans means(null);
        Numbers nes;
        Table::Texts leading_edges;
        for (std::uint32_t set = 0; set < sets_.size(); ++set) {
            const bool positive = null.looks_up(set);
            const Walk walk = walk_set(positions[set], ranked.steps());
            scores.statistic.push_back(positive ? walk.peak : walk.trough);
            nes.push_back(scores.statistic.back() * means.scale(set, positive));
            // The least possible p differs from set to set, so among sets at theirs it says nothing.
            scores.order_p.push_back(null.reached(set) <= (null.enumerated ? 1U : 0U) ? 0 : scores.p_value[set]);
            scores.z[set] = std::abs(nes.back());
            if (!input_.detailed) continue;
            scores.drivers.push_back(ranked.leading_edge(positions[set], walk, positive));
            leading_edges.push_back(join(pick(problem_.values().rows, scores.drivers.back()), ","));
        }
        if (!input_.detailed) return scores;
        ErrorRates rates = gsea_error_rates(*this, null, means, engine, input_.runner.workers());
        scores.fdr = std::move(rates.fdr);
        scores.details.add_column("nes", std::move(nes));
        scores.details.add_column("fwer", std::move(rates.fwer));
        scores.details.add_column("leading_edge", std::move(leading_edges));
        return scores;
    }

private:
    GeneMetric metric_;
};

}  // namespace

extern const MethodInfo gsea_method{
    .name = "gsea",
    .title = "GSEA",
    .citation = "Subramanian et al. 2005, PNAS 102:15545",
    .in_hua2014 = true,
    .prefers_linear = true,
    .make = make_method<Gsea>,
    .bind =
        [](OptionSet& set, MethodOptions& options) {
            set.choice("gsea-metric", options.gsea_metric,
                       {"signal-to-noise", "t", "difference", "ratio", "log2-ratio"},
                       "How genes are ranked. For a continuous outcome it is always their correlation");
            set.number("gsea-weight", options.gsea_weight, {0, 4},
                       "The power of a gene's score in the running sum; 0 is the classic statistic");
        },
    .objection = [](const Design& design, const MethodOptions& options) -> std::string_view {
        const bool impossible = !design.two_classes() && options.gsea_metric != GseaMetric::signal_to_noise;
        return impossible ? "--gsea-metric compares classes, and a continuous outcome ranks genes by correlation" : "";
    }};

}  // namespace setsift
