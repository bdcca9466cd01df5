#pragma once
#include "setsift/options.hpp"
#include "support/option_set.hpp"

// The names, ranges and help of the options that commands share.
namespace setsift {

void bind_options(OptionSet& set, DataOptions& options);
/// Only the part that is about gene names.
void bind_naming(OptionSet& set, DataOptions& options);
void bind_options(OptionSet& set, SetLimits& limits);
void bind_options(OptionSet& set, DesignOptions& options);
/// Only the outcome and its classes.
void bind_classes(OptionSet& set, DesignOptions& options);
void bind_seed(OptionSet& set, std::uint64_t& seed);

}  // namespace setsift
