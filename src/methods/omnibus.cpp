#include <cmath>

#include "kernels/gene_scores.hpp"
#include "kernels/set_sums.hpp"
#include "methods/explained_share.hpp"
#include "methods/omnibus_parts.hpp"
#include "stats/distributions.hpp"
#include "stats/harmonic_mean.hpp"

namespace setsift {
namespace {

constexpr std::array<std::string_view, 3> component_names{"global", "decorrelated", "gene"};

/// The sum of r^8 over a set, which its one or two best genes decide.
class StrongestGenes : public PermutedStatistic {
public:
    explicit StrongestGenes(std::size_t genes) : ones_(genes, 1) {}

    void score(const Panel& panel, ScoredSets scored, Workspace& work, std::span<Lanes> out) const override {
        kernels::weighted_share(panel, scored.genes, ones_, true, work.gene_scores);
        for (const std::uint32_t gene : scored.genes) {
            Lanes& shares = work.gene_scores[gene];
            for (std::size_t i = 0; i < Lanes::count; ++i)
                shares[i] = (shares[i] * shares[i]) * (shares[i] * shares[i]);
        }
        kernels::sum_by_set(work.gene_scores, scored.sets, false, out);
    }

    static Numbers evidence(const GeneFits& fits) {
        Numbers powers(fits.total.size());
        for (std::size_t gene = 0; gene < powers.size(); ++gene)
            powers[gene] = fits.total[gene] > 0 ? std::pow(fits.explained[gene] / fits.total[gene], 4) : 0;
        return powers;
    }

private:
    std::vector<float> ones_;
};

/// Three tests that find different things, combined by their harmonic mean: the global test, for changes in the most
/// variable genes; the same on standardised and decorrelated genes, for weak changes in many; and the harmonic mean of
/// the genes' own p-values, for one strong gene.
class Omnibus : public Method {
public:
    using Method::Method;

    Scores finish(const Null&, const PermutationEngine& engine) const override {
        const std::string_view reason = need_to_permute(problem_.design());
        if (!reason.empty()) note(input_.log, "omnibus: its three p-values are by permutation, since {}", reason);
        const std::array parts = reason.empty() ? direct_components() : permuted_components(engine);
        Scores scores{.gene_evidence = fits_.explained};
        Table::Texts leaders;
        for (std::size_t set = 0; set < sets_.size(); ++set) {
            double mean_reciprocal = 0;
            for (const Scores& part : parts) mean_reciprocal += 1 / part.p_value[set] / real(parts.size());
            scores.statistic.push_back(std::log10(mean_reciprocal));
            scores.p_value.push_back(std::max(least_p, harmonic_mean_p(mean_reciprocal, parts.size())));
            scores.z.push_back(parts[0].z[set]);
            if (!input_.detailed) continue;
            const auto* const leader =
                std::ranges::min_element(parts, {}, [&](const Scores& part) { return part.p_value[set]; });
            leaders.emplace_back(component_names[static_cast<std::size_t>(leader - parts.begin())]);
            Indices members(sets_[set].begin(), sets_[set].end());
            std::ranges::sort(members, {},
                              [&](std::uint32_t gene) { return std::pair(-leader->gene_evidence[gene], gene); });
            scores.drivers.push_back(carrying_half(members, leader->gene_evidence, 1));
        }
        if (!input_.detailed) return scores;
        scores.details.add_column("component", std::move(leaders));
        for (std::size_t i = 0; i < parts.size(); ++i)
            scores.details.add_column(fmt::format("p_{}", component_names[i]), parts[i].p_value);
        return scores;
    }

private:
    std::array<Scores, 3> direct_components() const {
        std::array<Scores, 3> parts;
        parts[0] = linear_global_test(problem_, problem_.residuals(), input_.runner);
        parts[1] = linear_global_test(problem_, decorrelated_rows(problem_), input_.runner);
        parts[2] = gene_component();
        return parts;
    }

    std::array<Scores, 3> permuted_components(const PermutationEngine& engine) const {
        const auto test = [&](const PermutationEngine& own, const PermutedStatistic& statistic,
                              const Numbers& evidence) {
            const NullRequest request{&statistic, input_.permutations};
            Scores scores = permutation_scores(own.run({&request, 1})[0]);
            scores.gene_evidence = evidence;
            return scores;
        };
        Matrix rows = problem_.values();
        rows.values = decorrelated_rows(problem_);
        const Problem decorrelated(rows, sets_, problem_.design(), input_.runner);
        std::array<Scores, 3> parts;
        parts[0] = test(engine, ExplainedShare(fits_.total), fits_.explained);
        parts[1] = test(PermutationEngine(decorrelated, sets_, input_.seed, input_.runner),
                        ExplainedShare(decorrelated.fits().total), decorrelated.fits().explained);
        parts[2] = test(engine, StrongestGenes(problem_.genes()), StrongestGenes::evidence(fits_));
        return parts;
    }

    Scores gene_component() const {
        Scores scores{.gene_evidence = calibrated_gene_p(input_)};
        for (const std::uint32_t gene : problem_.members()) scores.gene_evidence[gene] = 1 / scores.gene_evidence[gene];
        scores.p_value = for_each_set(sets_, [&](Members set) {
            return std::max(least_p, harmonic_mean_p(mean_over(set, scores.gene_evidence), set.size()));
        });
        return scores;
    }
};

}  // namespace

extern const MethodInfo omnibus_method{
    .name = "omnibus",
    .title = "the omnibus test",
    .citation =
        "setsift's combination of global tests and gene tests by the harmonic mean of Wilson 2019, PNAS 116:1195",
    .self_contained = true,
    .handles_many_classes = true,
    .make = make_method<Omnibus>};

}  // namespace setsift
