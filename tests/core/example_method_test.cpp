#include "data/study.hpp"
#include "rank/ranking.hpp"
#include "support.hpp"

namespace setsift {
extern const MethodInfo mean_square_method;
}

namespace setsift::testing {
namespace {

TEST(ExampleMethod, IsEnumeratedAndRankedByTheEngine) {
    const Inputs inputs = made_up({.cases = 5, .references = 6, .shift = 6});
    const Runner runner;
    const DesignOptions two_classes;
    Log log;
    Measurements measurements = assemble(inputs.expression, inputs.sheet, inputs.sets, {}, &two_classes, log);
    const Study study = prepare_all(measurements, {}, false, runner, log);
    const Design design(measurements.comparison->variables);
    const MethodRun method{"mean-square", &mean_square_method, {}};
    const Scores scores = score_sets(Problem(study.values, study.sets.members, design, runner), std::nullopt,
                                     {&method, 1}, 1, true, runner, log)[0];
    EXPECT_EQ(best_first(scores)[0], 0U);
    EXPECT_DOUBLE_EQ(scores.p_value[0], 1.0 / 462);  // 11 choose 5.
}

}  // namespace
}  // namespace setsift::testing
