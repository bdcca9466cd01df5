#pragma once
#include "methods/method.hpp"

namespace setsift {

/// Every method, in the order in which results list them.
std::span<const MethodInfo* const> method_table();

/// Refuses an unknown name.
const MethodInfo& method_named(std::string_view name);

/// `--permutations` and every method's own options.
void bind_options(OptionSet& set, MethodOptions& options);

/// `--preset`. Declare it before the options that it sets, so that explicit ones win.
void bind_preset(OptionSet& set, MethodOptions& tests, SetLimits& limits);

}  // namespace setsift
