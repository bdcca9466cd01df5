#pragma once
#include "data/study.hpp"
#include "setsift/simulate.hpp"
#include "support/option_set.hpp"

namespace setsift {

/// A large unlabelled data set with its gene sets.
struct Cohort {
    Cohort(Expression expression, const GeneSets& gene_sets, const ModelsOptions& options, const Runner& runner,
           Log& log);

    /// Fits the rising `genes`.
    std::vector<GeneModel> fit(const Indices& genes, const Runner& runner) const;
    /// Fills in the popularity and connectivity of models of measured genes.
    void describe(std::vector<GeneModel>& models, const Runner& runner) const;
    Table histograms(std::span<const GeneModel> models) const;
    /// Refuses a gene that was not measured.
    std::uint32_t position(const std::string& gene) const;

    Matrix values;
    std::optional<Matrix> linear;  ///< For the methods that take linear input unlogged.
    MatchedSets sets;
    SetIndex sets_of_gene;
};

/// `genes` must have their popularity. A thin bin is reported, not padded.
std::vector<GeneModel> choose_masters(std::span<const GeneModel> genes, const MasterChoice& choice, Log& log);

void warn_of_connectivity(std::span<const GeneModel> masters, std::size_t genes, Log& log);

void bind_options(OptionSet& set, ModelsOptions& options);

}  // namespace setsift
