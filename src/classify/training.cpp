#include "classify/training.hpp"

#include "data/matrix_ops.hpp"
#include "kernels/sort.hpp"

namespace setsift {
namespace {

constexpr std::array<std::size_t, 7> candidate_tops{1, 2, 3, 5, 10, 20, 50};
constexpr std::size_t inner_folds = 5;

std::size_t parse_rank(std::string_view word, std::string_view text, std::size_t count) {
    const bool from_end = word.starts_with("last");
    const std::string_view digits = word == "last" ? "0" : word.starts_with("last-") ? word.substr(5) : word;
    if (!all_digits(digits)) refuse("--set-ranks is {}, but must look like 3,5:8 or last-9:last", quote(text));
    const double rank =
        from_end ? real(count) - to_number(digits).value_or(HUGE_VAL) : to_number(digits).value_or(HUGE_VAL);
    if (rank < 1 || rank > real(count))
        refuse("the rank {} is not among the {} that were ranked", word, count_of(count, "set"));
    return static_cast<std::size_t>(rank) - 1;
}

Indices first_of(const Indices& ranking, std::size_t count) {
    return pick(ranking, first_indices(std::min(count, ranking.size())));
}

/// The count of best balanced accuracy; the smallest, on a tie.
std::size_t best_top(const LabelledData& data, const Indices& samples, std::span<const MethodRun> method,
                     const PipelineOptions& options, const Runner& runner) {
    std::vector<Fold> folds = stratified_folds(data, samples, balanced_fold_count(data, samples, inner_folds),
                                               Random(options.seed, Purpose::folds, UINT64_MAX));
    std::erase_if(folds, [&](const Fold& fold) { return smaller_class(data, fold.train) < 2; });
    if (folds.empty()) refuse("--top auto needs more samples in each class for its inner folds; give a number");
    const double cases = sum_over(samples, data.labels());
    const std::array weights{cases, real(samples.size()) - cases};
    std::array<double, candidate_tops.size()> credit{};
    for (const Fold& fold : folds) {
        Log unread;
        const Training inner(data, fold.train, method, options.limits, options.seed, runner, unread);
        const Matrix held_out = inner.prepare_others(fold.test);
        for (std::size_t i = 0; i < credit.size(); ++i) {
            const Numbers scores = inner.fit_and_score(
                options.learner, inner.set_features(first_of(inner.ranking(0), candidate_tops[i]), options.aggregate),
                held_out);
            for (std::size_t sample = 0; sample < scores.size(); ++sample) {
                const std::size_t predicted = predicted_class(scores[sample], data.classes());
                if (real(predicted) == data.labels()[fold.test[sample]]) credit[i] += weights[predicted];
            }
        }
    }
    return candidate_tops[static_cast<std::size_t>(std::ranges::max_element(credit) - credit.begin())];
}

}  // namespace

Indices parse_set_ranks(std::string_view text, std::size_t count) {
    Indices ranks;
    for (const std::string& range : split(text, ",")) {
        const std::size_t colon = range.find(':');
        const std::size_t first = parse_rank(trim(std::string_view(range).substr(0, colon)), text, count);
        const std::size_t last = parse_rank(trim(std::string_view(range).substr(colon + 1)), text, count);
        for (std::size_t rank = std::min(first, last); rank <= std::max(first, last); ++rank)
            ranks.push_back(static_cast<std::uint32_t>(rank));
    }
    if (ranks.empty()) refuse("--set-ranks names no rank");
    return sorted_distinct(ranks);
}

Training::Training(const LabelledData& data, const Indices& samples, std::span<const MethodRun> methods,
                   const SetLimits& limits, std::uint64_t seed, const Runner& runner, Log& log)
    : data_(data),
      runner_(runner),
      study_(prepare(data.measurements, with_columns(data.measurements.measured, samples), smaller_class(data, samples),
                     limits, data.has_sets() && any_prefers_linear(methods), runner, log)),
      labels_(pick(data.labels(), samples)) {
    if (!data.has_sets()) return;
    const Design design({.response = labels_});
    const Problem problem(study_.values, study_.sets.members, design, runner);
    for (const Scores& scores : score_sets(problem, study_.linear, methods, seed, false, runner, log))
        rankings_.push_back(best_first(scores));
    std::ranges::transform(problem.fits().t, std::back_inserter(evidence_), square);
}

std::vector<LinearFeature> Training::features_of(const SetIndex& members, std::span<const std::string> names,
                                                 Aggregate aggregate) const {
    if (aggregate == Aggregate::none) return gene_features(members.genes_held(study_.values.rows.size()));
    std::vector<LinearFeature> features;
    for (std::size_t set = 0; set < members.size(); ++set) {
        features.push_back(aggregate == Aggregate::svd ? svd_feature(names[set], members[set], study_.values)
                                                       : mean_feature(names[set], members[set]));
    }
    return features;
}

std::vector<LinearFeature> Training::set_features(const Indices& sets, Aggregate aggregate) const {
    std::vector<std::string> names;
    for (const std::uint32_t set : sets) names.push_back(study_.sets.sets[set].name);
    return features_of(study_.sets.members.subset(sets), names, aggregate);
}

std::vector<LinearFeature> Training::random_features(const Indices& sets, Aggregate aggregate, Random random) const {
    Indices genes = first_indices(study_.values.rows.size());
    SetIndex members;
    for (const std::uint32_t set : sets) {
        const std::size_t size = study_.sets.members[set].size();
        random.shuffle_front(genes, size);
        members.add(Members(genes).first(size));
    }
    return features_of(members, std::vector<std::string>(sets.size()), aggregate);
}

std::vector<LinearFeature> Training::gene_features(const Indices& genes) const {
    std::vector<LinearFeature> features;
    features.reserve(genes.size());
    for (const std::uint32_t& gene : genes) features.push_back(mean_feature(study_.values.rows[gene], {&gene, 1}));
    return features;
}

Indices Training::top_genes(std::size_t count) const {
    return first_of(kernels::sorted_order(evidence_, true), count);
}

Matrix Training::prepare_others(const Indices& samples) const {
    return apply_recipe(study_.recipe, with_columns(data_.measurements.measured, samples), runner_);
}

Numbers Training::fit_and_score(Learner learner, std::span<const LinearFeature> features, const Matrix& others) const {
    runner_.poll();
    return setsift::fit_and_score(learner, evaluate(features, study_.values), labels_, evaluate(features, others));
}

Indices choose_sets(const LabelledData& data, const Indices& samples, const Training& training,
                    std::span<const MethodRun> method, const PipelineOptions& options, const Runner& runner) {
    const Indices& ranking = training.ranking(0);
    if (!options.set_ranks.empty()) return pick(ranking, parse_set_ranks(options.set_ranks, ranking.size()));
    return first_of(ranking, options.top ? *options.top : best_top(data, samples, method, options, runner));
}

}  // namespace setsift
