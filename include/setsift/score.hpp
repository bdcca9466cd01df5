#pragma once
#include "setsift/context.hpp"
#include "setsift/options.hpp"

namespace setsift {

enum class ScoreMethod { mean, svd, zscore, plage, ssgsea, gsva };

struct ScoreOptions {
    ScoreMethod method = ScoreMethod::mean;
    SetLimits limits;
    DataOptions data;
};

struct ScoreResult {
    Matrix scores;                         ///< Sets by samples.
    std::vector<std::string> collections;  ///< For each set.
    SampleSheet samples;                   ///< The sheet's other columns, for each sample.
    Log log;
};

/// A value for each set in each sample. `sheet` may be empty; if not, it says which columns are samples.
ScoreResult score(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                  const ScoreOptions& options = {}, const Context& context = {});

}  // namespace setsift
