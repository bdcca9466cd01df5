#include <cmath>

#include "methods/gage_null.hpp"
#include "stats/distributions.hpp"

namespace setsift {
namespace {

/// Below this size, and so below 9 degrees of freedom, Hill's expansion is too rough for Stouffer's p-value.
constexpr std::size_t least_size_for_expansion = 10;

/// At this size, each thread holds a gigabyte of pair scores.
constexpr std::size_t most_samples = 6000;

/// GAGE (Luo et al. 2009): for each pair of a case and a reference, a t test of the set's fold changes against all
/// genes', combined through their normal scores.
class Gage : public Method {
public:
    explicit Gage(const MethodInput& input)
        : Method(input),
          direction_(input.options.gage_direction),
          stouffer_(input.options.gage_null == GageNull::stouffer) {}

    Scores finish(const Null&, const PermutationEngine&) const override {
        const PairScorer scorer = make_scorer();
        const bool by_moments = !stouffer_ && too_large_to_permute(scorer, direction_);
        if (by_moments)
            note(
                input_.log,
                "gage: on a design this large, p-values come from the mean, variance and skewness over all labellings");
        Null null;
        Scores scores = test(scorer, sets_, stouffer_ || by_moments ? 0 : input_.permutations, null);
        if (null.draws > 0) {
            Numbers statistic = std::move(scores.statistic);
            scores = permutation_scores(null);
            scores.statistic = std::move(statistic);
        }
        scores.is_signed = direction_ != GageDirection::both;
        if (input_.detailed) scores.gene_evidence = gene_evidence(scorer);
        return scores;
    }

    Null redraw(const SetIndex& sets, std::size_t permutations) const override {
        Null null;
        test(make_scorer(), sets, permutations, null);
        return null;
    }

private:
    PairScorer make_scorer() const { return {problem_, direction_ == GageDirection::both, !stouffer_, input_.runner}; }

    /// The pair scores of a few sets at a time meet every labelling, so memory does not grow with the sets. With
    /// `permutations`, the answer is in `null`; without, it is in the result's p and z.
    Scores test(const PairScorer& scorer, const SetIndex& sets, std::size_t permutations, Null& null) const {
        const std::size_t count = sets.size();
        Scores scores{.statistic = Numbers(count), .p_value = Numbers(count), .z = Numbers(count)};
        std::optional<PairTile::Draws> draws;
        if (permutations > 0) {
            draws.emplace(scorer, problem_.design(), permutations, input_.seed);
            null = {.draws = draws->count,
                    .enumerated = draws->enumerated,
                    .observed = std::vector<float>(count),
                    .tallies = std::vector<Tally>(count)};
        }
        const Runner& runner = input_.runner;
        std::vector<PairScorer::Scores> pair_scores(runner.workers());
        std::vector<PairTile> tiles(runner.workers(), PairTile(scorer, direction_));
        runner.for_each("gage", pieces_of(count, Lanes::count), [&](std::size_t index, std::size_t worker) {
            const std::size_t first = index * Lanes::count;
            const std::size_t last = std::min(count, first + Lanes::count);
            if (!stouffer_) tiles[worker].clear();
            std::array<Totals, Lanes::count> totals{};
            for (std::size_t patch = 0; patch < scorer.patches(); ++patch) {
                for (std::size_t set = first; set < last; ++set) {
                    scorer.score(sets[set], patch, pair_scores[worker]);
                    add_to_totals(scorer, sets[set].size(), pair_scores[worker], totals[set - first]);
                    if (!stouffer_) tiles[worker].add(set - first, pair_scores[worker]);
                }
                runner.poll();
            }
            for (std::size_t set = first; set < last; ++set) {
                // Stouffer's z treats the cases as independent.
                const auto [pairs, t, z] = totals[set - first];
                scores.statistic[set] = t / pairs;
                scores.z[set] = (direction_ == GageDirection::down ? -1 : 1) *
                                std::sqrt(real(problem_.design().cases())) * z / pairs;
                if (stouffer_) scores.p_value[set] = std::max(least_p, normal_upper(scores.z[set]));
            }

            if (draws) tiles[worker].permute(*draws, first, null, runner);
            if (draws || stouffer_) return;
            const auto standardised = tiles[worker].standardise();
            for (std::size_t set = first; set < last; ++set) {
                scores.z[set] = standardised[set - first].z;
                scores.p_value[set] =
                    std::max(least_p, skewed_upper(scores.z[set], standardised[set - first].skewness));
            }
        });
        return scores;
    }

    /// Over the pairs of a case and a reference.
    struct Totals {
        double pairs;
        double t;
        double z;
    };

    void add_to_totals(const PairScorer& scorer, std::size_t size, const PairScorer::Scores& scores,
                       Totals& totals) const {
        const bool exactly = stouffer_ && size < least_size_for_expansion;
        DoubleLanes t{};
        DoubleLanes z{};
        std::size_t pairs = 0;
        for (std::size_t j = 0; j < scores.pairs.size(); ++j) {
            const PairScorer::Pairs& own = scores.pairs[j];
            const std::size_t cases = scorer.strata()[own.stratum].cases;
            const std::size_t count =
                own.i < cases || own.k >= cases ? 0 : std::min<std::size_t>(own.count, cases - own.k);
            pairs += count;
            for (std::size_t at = 0; at < count; ++at) {
                t[at] += scores.t[j][at];
                z[at] += exactly ? student_to_normal(scores.t[j][at], scores.df[j][at]) : scores.z[j][at];
            }
        }
        totals = {totals.pairs + real(pairs), totals.t + sum(t.values), totals.z + sum(z.values)};
    }

    /// Each gene's mean fold change over the pairs, or its mean magnitude; a signed one is taken beyond that of all
    /// genes.
    Numbers gene_evidence(const PairScorer& scorer) const {
        if (direction_ == GageDirection::both) return scorer.summed_magnitudes(problem_.members());
        Numbers evidence = fits_.difference;
        const double centre = mean(evidence);
        for (double& value : evidence) value -= centre;
        return evidence;
    }

    GageDirection direction_;
    bool stouffer_;
};

std::string_view objection(const Design& design, const MethodOptions& options) {
    if (!design.two_classes()) return "it compares the samples of two classes in pairs";
    if (design.samples() > most_samples) return "it scores every pair of samples, and takes up to 6,000 samples";
    if (!design.nuisance().empty()) return "its fold changes between two samples cannot be adjusted for covariates";
    if (design.strata().size() > 1 && options.gage_null == GageNull::stouffer)
        return "Stouffer's null does not allow for blocks";
    if (2 * design.strata().size() == design.samples() && options.gage_direction == GageDirection::both) {
        return "swapping the labels of a pair does not change |fold change|; give --gage-direction up or down";
    }
    return "";
}

}  // namespace

extern const MethodInfo gage_method{
    .name = "gage",
    .title = "GAGE",
    .citation = "Luo et al. 2009, BMC Bioinformatics 10:161",
    .in_hua2014 = true,
    .make = make_method<Gage>,
    .bind =
        [](OptionSet& set, MethodOptions& options) {
            set.choice("gage-null", options.gage_null, {"permutation", "stouffer"},
                       "stouffer is the original's p, which all but ignores the labels");
            set.choice("gage-direction", options.gage_direction, {"both", "up", "down"}, "Which changes count");
        },
    .objection = objection};

}  // namespace setsift
