#include <cmath>

#include "methods/explained_share.hpp"
#include "methods/omnibus_parts.hpp"
#include "stats/distributions.hpp"
#include "stats/harmonic_mean.hpp"

namespace setsift {
namespace {

constexpr std::array<std::string_view, 3> component_names{"global", "decorrelated", "gene"};

/// Three tests that find different things, combined by their harmonic mean: the global test, for changes in the most
/// variable genes; the same on standardised and decorrelated genes, for weak changes in many; and the harmonic mean of
/// the genes' own p-values, for one strong gene.
class Omnibus : public Method {
public:
    using Method::Method;

    Scores finish(const Null&, const PermutationEngine&) const override {
        const std::array parts{linear_global_test(problem_, problem_.residuals(), input_.runner),
                               linear_global_test(problem_, decorrelated_rows(problem_), input_.runner),
                               gene_component()};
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
    .make = make_method<Omnibus>};

}  // namespace setsift
