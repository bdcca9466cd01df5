#include "simulate/cohort.hpp"

#include <cmath>

#include "data/data_options.hpp"
#include "stats/connectivity.hpp"
#include "stats/mixture.hpp"

namespace setsift {
namespace {

/// Only * is special, since set names hold brackets and the like.
bool matches(std::string_view name, std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return name == pattern;
    const std::string_view ending = pattern.substr(pattern.rfind('*') + 1);
    if (name.size() < star + ending.size() || !name.starts_with(pattern.substr(0, star)) || !name.ends_with(ending))
        return false;
    name = name.substr(star, name.size() - star - ending.size());
    for (const std::string& piece : split(pattern.substr(star, pattern.size() - star - ending.size()), "*")) {
        const std::size_t found = name.find(piece);
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + piece.size());
    }
    return true;
}

GeneSets without_excluded(GeneSets sets, std::span<const std::string> patterns, Log& log) {
    for (const std::string& pattern : patterns) {
        if (std::ranges::any_of(sets, [&](const GeneSet& set) { return matches(set.name, pattern); })) continue;
        refuse("--exclude-sets: {} is neither a file nor the name of a set; * stands for any text", quote(pattern));
    }
    const std::size_t excluded = std::erase_if(sets, [&](const GeneSet& set) {
        const bool matched =
            std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(set.name, pattern); });
        if (matched) log.skipped.push_back({"set", set.name, "excluded by --exclude-sets"});
        return matched;
    });
    if (excluded > 0) note(log, "excluded {}", count_of(excluded, "set"));
    return sets;
}

}  // namespace

Cohort::Cohort(Expression expression, const GeneSets& gene_sets, const ModelsOptions& options, const Runner& runner,
               Log& log) {
    require_sets(gene_sets);
    Measurements measurements = assemble(
        std::move(expression), {}, without_excluded(gene_sets, options.excluded_sets, log), options.data, nullptr, log);
    Study study = prepare_all(measurements, options.limits, true, runner, log);
    values = std::move(study.values);
    linear = std::move(study.linear);
    sets = std::move(study.sets);
    sets_of_gene = sets.members.inverted(values.rows.size());
    const std::size_t samples = values.columns.size();
    if (samples < 8)
        refuse("a cohort needs at least 8 samples, and should have hundreds, but this one has {}", samples);
    if (samples < 100)
        warn(log,
             "the cohort has only {} samples; the mixtures are rough, and small studies drawn from it overlap. Hua et "
             "al. used 295 or more",
             samples);
}

std::uint32_t Cohort::position(const std::string& gene) const {
    const std::uint32_t found = sorted_position(values.rows, gene);
    if (found == values.rows.size()) refuse("the master gene {} is not among the measured genes", quote(gene));
    return found;
}

std::vector<GeneModel> Cohort::fit(const Indices& genes, const Runner& runner) const {
    std::vector<GeneModel> models(genes.size());
    runner.for_ranges("fitting mixtures", genes.size(), 16, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) {
            const MixtureFit fit = fit_mixture(values.row(genes[i]));
            models[i] = {values.rows[genes[i]], fit.mixture, fit.loglik, sets_of_gene[genes[i]].size()};
        }
    });
    return models;
}

void Cohort::describe(std::vector<GeneModel>& models, const Runner& runner) const {
    Indices genes;
    for (const GeneModel& model : models) genes.push_back(position(model.gene));
    const Indices rising = sorted_distinct(genes);
    const Indices counts = connectivity(values, rising, runner);
    for (std::size_t i = 0; i < models.size(); ++i) {
        models[i].popularity = sets_of_gene[genes[i]].size();
        models[i].connectivity = counts[sorted_position(rising, genes[i])];
    }
}

Table Cohort::histograms(std::span<const GeneModel> models) const {
    constexpr std::size_t bins = 24;
    Table table{"gene", "from", "to", "samples"};
    for (const GeneModel& model : models) {
        const NumberSpan row = values.row(position(model.gene));
        const double least = std::ranges::min(row);
        const double width = (std::ranges::max(row) - least) / bins;
        std::array<std::size_t, bins> counts{};
        for (const double value : row)
            ++counts[width > 0 ? std::min(bins - 1, static_cast<std::size_t>((value - least) / width)) : 0];
        for (std::size_t bin = 0; bin < bins; ++bin)
            table.add_row({model.gene, least + real(bin) * width, least + real(bin + 1) * width, counts[bin]});
    }
    return table;
}

std::vector<GeneModel> choose_masters(std::span<const GeneModel> genes, const MasterChoice& choice, Log& log) {
    const double width = (0.5 - choice.min_prior) / real(choice.bins);
    std::vector<Indices> bins(choice.bins);
    Numbers errors;
    for (const GeneModel& gene : genes) errors.push_back(gene.mixture.bayes_error());
    for (const std::uint32_t gene : ascending_order(errors)) {
        const double prior = genes[gene].mixture.prior();
        if (genes[gene].popularity == 0 || prior < choice.min_prior) continue;
        Indices& bin = bins[std::min(choice.bins - 1, static_cast<std::size_t>((prior - choice.min_prior) / width))];
        if (bin.size() < choice.per_bin) bin.push_back(gene);
    }
    std::vector<GeneModel> masters;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
        std::ranges::copy(pick(genes, bins[bin]), std::back_inserter(masters));
        if (bins[bin].size() == choice.per_bin) continue;
        warn(log, "the bin of priors from {:.3g} to {:.3g} has only {} of the {} master genes asked for",
             choice.min_prior + real(bin) * width, choice.min_prior + real(bin + 1) * width, bins[bin].size(),
             choice.per_bin);
    }
    return masters;
}

void warn_of_connectivity(std::span<const GeneModel> masters, std::size_t genes, Log& log) {
    // In the cohort where Hua et al. saw every method fail, half of the genes were tied to over 8% of the others.
    const auto connected = static_cast<std::size_t>(
        std::ranges::count_if(masters, [&](const GeneModel& model) { return 20 * model.connectivity > genes; }));
    if (5 * connected < masters.size() || connected == 0) return;
    warn(log,
         "connectivity is high: {} of {} master genes correlate (|r| > 0.5) with over 5% of all genes. Many sets then "
         "follow the phenotype, "
         "and every method is less able to single out the true ones",
         connected, masters.size());
}

void bind_options(OptionSet& set, ModelsOptions& options) {
    set.group("Master genes");
    set.number("min-prior", options.masters.min_prior, {0.01, 0.49},
               "The least share of samples in a master gene's smaller class");
    set.number("bins", options.masters.bins, {1, 1000}, "Even bins of prior");
    set.number("per-bin", options.masters.per_bin, {1, 1e6}, "The genes of lowest Bayes error to take from each");
    bind_options(set, options.limits);
    set.texts("exclude-sets", options.excluded_sets, "FILE|NAME",
              "Sets derived from this cohort: a file of names, or a name in which * is any text");
    bind_options(set, options.data);
}

}  // namespace setsift
