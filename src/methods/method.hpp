#pragma once
#include "permutation/engine.hpp"
#include "setsift/rank.hpp"
#include "support/option_set.hpp"

namespace setsift {

/// What a method says about the sets, in their order. Adjustment, ranking and driver genes are derived from it.
struct Scores {
    Numbers statistic;
    Numbers p_value;
    Numbers z;  ///< Breaks ties in p, largest first.
    /// Each gene's part in the statistic. If `is_signed`, the statistic has a direction, and so does each part.
    Numbers gene_evidence;
    bool is_signed = false;

    // Optional, for a method with rules of its own.
    Numbers fdr;
    Numbers order_p;  ///< Ranks in place of `p_value`.
    std::vector<Indices> drivers;
    Table details;

    // Set for permutation p-values.
    std::size_t draws = 0;
    bool enumerated = false;
    Indices unreached;  ///< The sets whose statistic no draw reached.
};

/// Everything that a method works with. It outlives the method.
struct MethodInput {
    const Problem& problem;
    const MethodOptions& options;
    std::size_t permutations;
    std::uint64_t seed;
    bool detailed;  ///< False when only the ranking is wanted.
    const Runner& runner;
    Log& log;

    bool wants_tail() const { return detailed && options.tail != TailEstimator::none; }
};

/// A method says how to score. Drawing labellings, threads, counting and ranking are the engine's job.
/// Methods are constructed side by side, so only `finish` may use the runner.
class Method {
public:
    explicit Method(const MethodInput& input)
        : input_(input), problem_(input.problem), fits_(input.problem.fits()), sets_(input.problem.sets()) {}
    virtual ~Method() = default;

    /// What the engine should permute, if anything.
    virtual NullRequest request() const { return {}; }
    /// `null` answers `request`, and is empty if there was none.
    virtual Scores finish(const Null& null, const PermutationEngine& engine) const = 0;
    /// More draws for some of the sets.
    virtual Null redraw(const SetIndex& sets, std::size_t permutations) const;

protected:
    const MethodInput& input_;
    const Problem& problem_;
    const GeneFits& fits_;
    const SetIndex& sets_;
};

struct MethodInfo {
    std::string_view name;
    std::string_view title;
    std::string_view citation;
    bool in_hua2014 = false;
    /// Tests whether the set changes at all, and not whether it changes more than other genes do.
    bool self_contained = false;
    bool handles_many_classes = false;
    /// Gets linear values unlogged under `--scale auto`.
    bool prefers_linear = false;
    std::unique_ptr<Method> (*make)(const MethodInput&) = nullptr;
    /// Optional: declares the method's own options.
    void (*bind)(OptionSet&, MethodOptions&) = nullptr;
    /// Optional: why it cannot honour a design, or else empty.
    std::string_view (*objection)(const Design&, const MethodOptions&) = nullptr;
};

template <class Test>
std::unique_ptr<Method> make_method(const MethodInput& input) {
    return std::make_unique<Test>(input);
}

/// p, z and the record of draws.
Scores permutation_scores(const Null& null);

/// The fewest members that hold half of the evidence of one `sign`. `members` are in order of falling evidence.
Indices carrying_half(Members members, NumberSpan evidence, double sign);

/// `value(members)` for each set.
template <class Value>
Numbers for_each_set(const SetIndex& sets, Value value) {
    Numbers values(sets.size());
    for (std::size_t set = 0; set < sets.size(); ++set) values[set] = value(sets[set]);
    return values;
}

}  // namespace setsift
