#pragma once
#include "setsift/context.hpp"
#include "setsift/options.hpp"

namespace setsift {

struct NormalizeOptions {
    DataOptions data;
    DesignOptions design;  ///< With a sheet, this picks the samples, and the class size for the filter of counts.
};

struct NormalizeResult {
    Matrix values;
    Log log;
};

/// The matrix as the methods would see it. `sheet` and `sets` may be empty; sets only guide the naming of genes.
NormalizeResult normalize(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                          const NormalizeOptions& options = {}, const Context& context = {});

}  // namespace setsift
