#pragma once
#include "rank/rank_options.hpp"
#include "simulate/sampling.hpp"

namespace setsift {

inline constexpr std::string_view tie_names[] = {"evidence", "file-order"};

inline void bind_options(OptionSet& set, SimulateOptions& options) {
    set.group("Simulation");
    set.choices("truth", options.truths, truth_names,
                "What decides the labels: one master gene, two, a weak shift in one set, or nothing");
    set.counts("sample-sizes", options.sample_sizes, {4, 1e6}, "Of the simulated studies");
    set.number("repeats", options.repeats, {1, 1e8}, "Studies for each model and sample size");
    set.number("runs", options.model_free_runs, {1, 1e8},
               "Studies for the weak and null truths, which have no models. Default: --repeats");
    set.number("shift", options.shift, {-100, 100}, "For the weak truth, in each gene's standard deviations");
    set.number("shifted-share", options.shifted_share, {0, 1},
               "For the weak truth, the share of the set's genes that move");
    set.choices("ties", options.ties, tie_names,
                "How equal p-values are ordered; file-order reproduces the originals' bias");
    bind_methods(set, options.methods);
    bind_options(set, options.tests);
    bind_seed(set, options.seed);
    set.group("Master genes");
    set.texts("master", options.master_genes, "GENE,...", "Use these, in place of choosing");
    bind_options(set, options.models);
}

}  // namespace setsift
