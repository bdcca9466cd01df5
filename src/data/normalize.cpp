#include "setsift/normalize.hpp"

#include "data/data_options.hpp"
#include "data/study.hpp"

namespace setsift {

NormalizeResult normalize(Expression expression, const SampleSheet& sheet, const GeneSets& sets,
                          const NormalizeOptions& options, const Context& context) {
    validate(options.data);
    NormalizeResult result;
    const bool compares = !sheet.columns.empty() || !options.design.outcome.empty();
    Measurements measurements =
        assemble(std::move(expression), sheet, sets, options.data, compares ? &options.design : nullptr, result.log);
    measurements.catalogue = {};
    result.values = prepare_all(measurements, {}, false, Runner(context), result.log).values;
    return result;
}

}  // namespace setsift
