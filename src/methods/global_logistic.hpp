#pragma once
#include "methods/method.hpp"

namespace setsift {

/// The global test in a logistic model (Goeman et al. 2011), for two classes with covariates and no blocks.
/// Nothing for any other design, or where the logistic fit cannot be trusted.
std::optional<Scores> logistic_global_test(const MethodInput& input);

}  // namespace setsift
