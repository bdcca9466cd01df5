#include <cmath>

#include "kernels/rows.hpp"
#include "methods/method.hpp"
#include "stats/distributions.hpp"
#include "stats/moderation.hpp"
#include "stats/spectra.hpp"

namespace setsift {
namespace {

/// The Householder reflections of the QR decomposition of the design as R lays it out: the intercept, the strata but
/// the first, the covariates and the outcome. They give each gene's residual the coordinates that limma uses.
Basis design_reflections(const Design& design) {
    std::vector<Numbers> columns{Numbers(design.samples(), 1)};
    for (std::size_t stratum = 1; stratum < design.strata().size(); ++stratum) {
        Numbers& indicator = columns.emplace_back(design.samples());
        for (const std::uint32_t sample : design.strata()[stratum]) indicator[sample] = 1;
    }
    columns.insert(columns.end(), design.nuisance().begin(), design.nuisance().end());
    columns.push_back(design.tested()[0]);
    Basis normals;
    for (Numbers& column : columns) {
        for (const Numbers& normal : normals) add_scaled(column, -2 * dot(normal, column), normal);
        const std::size_t pivot = normals.size();
        std::fill_n(column.begin(), pivot, 0.0);
        column[pivot] += std::copysign(std::sqrt(dot(column, column)), column[pivot]);
        const double length = std::sqrt(dot(column, column));
        for (double& entry : column) entry /= length;
        normals.push_back(std::move(column));
    }
    return normals;
}

/// fry (Giner and Smyth 2016), the limit of rotation tests: a t test on the mean of a set's standardised genes, and for
/// changes in both directions, a beta approximation for the sum of their squared effects.
class Fry : public Method {
public:
    using Method::Method;

    Scores finish(const Null&, const PermutationEngine&) const override {
        const std::size_t samples = problem_.samples();
        const Numbers standardised = standardise();
        const auto row = [&](std::size_t gene) { return NumberSpan(standardised).subspan(gene * samples, samples); };
        const Numbers& outcome = problem_.design().tested()[0];
        const double df = real(problem_.design().residual_df());
        const Numbers blank(sets_.size());
        Scores scores{.statistic = blank,
                      .p_value = blank,
                      .z = blank,
                      .gene_evidence = Numbers(problem_.genes()),
                      .is_signed = true};
        for (const std::uint32_t gene : problem_.members()) scores.gene_evidence[gene] = dot(row(gene), outcome);

        Numbers p_mixed = blank;
        const auto test = [&](std::size_t set) {
            Numbers total(samples);
            kernels::combine_rows({standardised, samples, sets_[set]}, Numbers(sets_[set].size(), 1), 0, total);
            const double effect = dot(total, outcome);
            add_scaled(total, -effect, outcome);
            scores.statistic[set] =
                effect == 0 ? 0 : effect / std::sqrt(std::max(dot(total, total), 1e-24 * square(effect)) / df);
            scores.z[set] = std::abs(scores.statistic[set]);
            scores.p_value[set] = std::max(least_p, 2 * student_upper(scores.z[set], df));
        };
        if (!input_.detailed) {
            for (std::size_t set = 0; set < sets_.size(); ++set) test(set);
            return scores;
        }
        const auto use = [&](std::size_t set, Numbers& spectrum) {
            test(set);
            spectrum.resize(std::min(spectrum.size(), problem_.design().null_df()));
            const Numbers effects = pick(scores.gene_evidence, sets_[set]);
            p_mixed[set] = spectrum.size() == 1 ? scores.p_value[set] : mixed_p(spectrum, dot(effects, effects));
        };
        for_each_spectrum(sets_, {.values = standardised, .samples = samples, .use = use}, input_.runner);
        Numbers fdr_mixed = benjamini_hochberg(p_mixed);
        scores.details.add_column("p_mixed", std::move(p_mixed));
        scores.details.add_column("fdr_mixed", std::move(fdr_mixed));
        return scores;
    }

private:
    /// Residuals over a moderated deviation that leaves out each gene's largest coordinate, so that it does not depend
    /// on which coordinate is the effect.
    Numbers standardise() const {
        constexpr double efficiency = 0.92;
        const double df = real(problem_.design().residual_df());
        const VariancePrior prior(fits_.unexplained, df);
        const double robust_df = df + 1 - expected_largest_square(df + 1);
        const Basis normals = design_reflections(problem_.design());
        Numbers standardised(problem_.residuals().begin(), problem_.residuals().end());
        input_.runner.for_ranges("fry", problem_.members().size(), 256, [&](std::size_t first, std::size_t last) {
            Numbers coordinates;
            for (const std::uint32_t gene : Members(problem_.members()).subspan(first, last - first)) {
                const std::span row = std::span(standardised).subspan(gene * problem_.samples(), problem_.samples());
                coordinates.assign(row.begin(), row.end());
                for (const Numbers& normal : normals) add_scaled(coordinates, -2 * dot(normal, coordinates), normal);
                const auto [least, most, missing] = extent_of(coordinates);
                const double robust = std::max(0.0, fits_.total[gene] - square(std::max(most, -least))) / robust_df;
                const double variance = prior.moderate(efficiency * df * robust, efficiency * df);
                const double scale = variance > 0 ? 1 / std::sqrt(variance) : 0;
                for (double& value : row) value *= scale;
            }
        });
        return standardised;
    }

    static double mixed_p(const Numbers& spectrum, double squared_effects) {
        const double count = real(spectrum.size());
        const double range = spectrum.front() - spectrum.back();
        if (range <= 1e-12 * spectrum.front()) return 1;
        const double centre = (mean(spectrum) - spectrum.back()) / range;
        const double spread = 2 * variance(spectrum) * (count - 1) / (count * (count + 2) * square(range));
        const double size = centre * (1 - centre) / spread - 1;
        return std::max(least_p,
                        beta_upper((squared_effects - spectrum.back()) / range, size * centre, size * (1 - centre)));
    }
};

}  // namespace

extern const MethodInfo fry_method{.name = "fry",
                                   .title = "fry",
                                   .citation = "Wu et al. 2010, Bioinformatics 26:2176",
                                   .self_contained = true,
                                   .make = make_method<Fry>};

}  // namespace setsift
