#pragma once
#include "classify/training.hpp"
#include "rank/rank_options.hpp"

namespace setsift {

void bind_options(OptionSet& set, PipelineOptions& options);
void bind_options(OptionSet& set, ClassifyOptions& options);
void bind_options(OptionSet& set, PredictOptions& options);
void bind_options(OptionSet& set, CompareOptions& options);

/// The pipeline's one ranking method. Refuses options that contradict each other.
std::vector<MethodRun> pipeline_method(const PipelineOptions& options, bool has_sets);

}  // namespace setsift
