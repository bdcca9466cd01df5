#include "methods/explained_share.hpp"
#include "methods/global_logistic.hpp"

namespace setsift {
namespace {

/// The global test (Goeman et al. 2004): the percentage of a set's variance that the outcome explains.
class Global : public Method {
public:
    explicit Global(const MethodInput& input) : Method(input) {
        const GlobalNull null = input.options.global_null;
        const std::string_view reason = null == GlobalNull::automatic ? need_to_permute(problem_.design()) : "";
        if (null == GlobalNull::permutation || !reason.empty()) permuted_.emplace(fits_.total);
        if (!reason.empty()) note(input.log, "global: p-values are by permutation, since {}", reason);
    }

    NullRequest request() const override { return {permuted_ ? &*permuted_ : nullptr, input_.permutations}; }

    Scores finish(const Null& null, const PermutationEngine&) const override {
        Scores scores = permuted_ ? permutation_scores(null) : asymptotic_scores();
        if (scores.statistic.empty())
            scores.statistic = for_each_set(sets_, [&](Members set) { return 100 * explained_share(fits_, set); });
        scores.gene_evidence = fits_.explained;
        return scores;
    }

private:
    Scores asymptotic_scores() const {
        if (auto logistic = logistic_global_test(input_)) return std::move(*logistic);
        return linear_global_test(problem_, problem_.residuals(), input_.runner);
    }

    std::optional<ExplainedShare> permuted_;
};

}  // namespace

extern const MethodInfo global_method{
    .name = "global",
    .title = "the global test",
    .citation = "Goeman et al. 2004, Bioinformatics 20:93",
    .in_hua2014 = true,
    .self_contained = true,
    .handles_many_classes = true,
    .make = make_method<Global>,
    .bind =
        [](OptionSet& set, MethodOptions& options) {
            set.choice("global-null", options.global_null, {"auto", "asymptotic", "permutation"},
                       "auto is asymptotic, unless a class has under 3 samples or there are over two classes");
        },
    .objection = [](const Design& design, const MethodOptions& options) -> std::string_view {
        const bool impossible = options.global_null == GlobalNull::asymptotic && design.tested().size() > 1;
        return impossible ? "its asymptotic null is for one outcome column; give --global-null permutation" : "";
    }};

}  // namespace setsift
