#pragma once
#include <algorithm>

#include "setsift/checkpoint.hpp"
#include "setsift/rank.hpp"

// The hybrid data models of Hua, Bittner and Dougherty (2014).
namespace setsift {

/// weight0 N(mean0, sd0^2) + (1 - weight0) N(mean1, sd1^2), with mean0 <= mean1.
struct Mixture {
    double weight0 = 1;
    double mean0 = 0;
    double sd0 = 0;
    double mean1 = 0;
    double sd1 = 0;

    /// The probability that a sample with this value belongs to component 1.
    double posterior(double value) const;
    /// Of the best rule for telling the components apart.
    double bayes_error() const;
    double prior() const { return std::min(weight0, 1 - weight0); }
};

struct GeneModel {
    std::string gene;
    Mixture mixture;
    double loglik = 0;
    std::size_t popularity = 0;    ///< The sets that hold the gene.
    std::size_t connectivity = 0;  ///< The other genes with |r| > 0.5.
};

/// Master genes have the lowest Bayes errors in even bins of prior.
struct MasterChoice {
    double min_prior = 0.1;
    std::size_t bins = 10;
    std::size_t per_bin = 10;
};

struct ModelsOptions {
    DataOptions data;
    SetLimits limits = hua2014_limits;
    std::vector<std::string> excluded_sets;  ///< Names, in which * stands for any text.
    MasterChoice masters;
};

struct ModelsResult {
    std::vector<GeneModel> genes;
    std::vector<GeneModel> masters;
    Table histograms;  ///< Of the master genes' values: `gene from to samples`.
    Log log;
};

ModelsResult fit_models(Expression expression, const GeneSets& sets, const ModelsOptions& options = {},
                        const Context& context = {});

/// As in genes.tsv and models.tsv.
Table model_table(std::span<const GeneModel> models);
/// Reads the genes and mixtures of such a table.
std::vector<GeneModel> models_from_table(const SampleSheet& table);

enum class Truth { master, weak, null, both, either, exactly_one };
enum class TieRule { evidence, file_order };

struct SimulateOptions {
    ModelsOptions models;
    std::vector<GeneModel> given_models;    ///< Used in place of choosing master genes.
    std::vector<std::string> master_genes;  ///< Likewise, or picks among `given_models`.
    std::vector<std::string> methods{"all"};
    MethodOptions tests = MethodOptions::hua2014();
    std::vector<TieRule> ties{TieRule::evidence};
    std::vector<Truth> truths{Truth::master};
    std::vector<std::size_t> sample_sizes{20, 40, 60};
    std::size_t repeats = 100;                   ///< Of each model.
    std::optional<std::size_t> model_free_runs;  ///< Of the weak and null truths. Unset, it is `repeats`.
    double shift = 0.75;                         ///< In standard deviations, for the weak truth.
    double shifted_share = 0.5;
    std::uint64_t seed = 1;

    /// Enough for a recommendation at one sample size, in a few minutes.
    void make_quick();
};

/// Draws small studies with a known answer from a cohort, and measures how well each method finds it.
StudyResult simulate(Expression expression, const GeneSets& sets, const SimulateOptions& options = {},
                     const Checkpoint& checkpoint = {}, const Context& context = {});

}  // namespace setsift
