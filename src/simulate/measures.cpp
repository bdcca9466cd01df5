#include "simulate/measures.hpp"

#include <cmath>

#include "stats/summary.hpp"

namespace setsift {
namespace {

/// One method's repeats of one model.
struct Repeats {
    std::vector<std::size_t> rank_counts;
    std::vector<std::size_t> selections;
};

MethodMeasures::Model summarise_model(const std::string& name, const Repeats& repeats, std::size_t runs) {
    const auto rank_at = [&](std::size_t position) {
        std::size_t rank = 0;
        for (std::size_t seen = repeats.rank_counts[0]; seen <= position;) seen += repeats.rank_counts[++rank];
        return real(rank);
    };
    double total = 0;
    double squares = 0;
    double top = 0;
    for (std::size_t rank = 1; rank < repeats.rank_counts.size(); ++rank) {
        const double count = real(repeats.rank_counts[rank]);
        total += count * real(rank);
        squares += count * square(real(rank));
        top += rank <= decisive_rank ? count : 0;
    }
    const double none = total == 0 ? std::nan("") : 0;
    return {name,
            runs,
            none + (rank_at((runs - 1) / 2) + rank_at(runs / 2)) / 2,
            none + std::sqrt(std::max(0.0, squares - square(total) / real(runs)) / real(runs - 1)) +
                (runs < 2 ? std::nan("") : 0),
            none + top / real(runs),
            mean_overlap(repeats.selections, runs)};
}

class Accumulator {
public:
    Accumulator(std::size_t methods, std::size_t sets) : sets_(sets), repeats_(methods) {}

    void add(const Run& run) {
        const bool same_condition = !conditions_.empty() && conditions_.back().truth == run.truth &&
                                    conditions_.back().sample_size == run.sample_size;
        if (!same_condition || run.model != model_) {
            end_model();
            model_ = run.model;
            std::ranges::fill(repeats_, Repeats{std::vector<std::size_t>(sets_ + 1), std::vector<std::size_t>(sets_)});
        }
        if (!same_condition) {
            const MethodMeasures blank{.lead = std::vector<GroupedMean>(repeats_.size()),
                                       .selections = std::vector<std::size_t>(sets_),
                                       .selecting_models = std::vector<std::size_t>(sets_)};
            conditions_.push_back({run.truth, run.sample_size, 0, 0, std::vector(repeats_.size(), blank)});
        }
        Condition& condition = conditions_.back();
        ++condition.runs;
        ++model_runs_;
        condition.redraws += run.redraws;
        for (std::size_t method = 0; method < repeats_.size(); ++method) {
            const Run::Outcome& outcome = run.outcomes.at(method);
            MethodMeasures& measures = condition.methods[method];
            measures.significant.add(real(outcome.significant) / real(sets_));
            ++repeats_[method].rank_counts.at(outcome.best_rank);
            for (const std::uint32_t set : outcome.top) ++repeats_[method].selections.at(set);
            if (!condition.has_true_sets()) continue;
            for (std::size_t k = 0; k < deepest_rank; ++k) measures.top[k].add(real(outcome.best_rank <= k + 1));
            for (std::size_t other = 0; other < repeats_.size(); ++other) {
                measures.lead[other].add(real(outcome.best_rank <= decisive_rank) -
                                         real(run.outcomes.at(other).best_rank <= decisive_rank));
            }
        }
    }

    std::vector<Condition> finish() {
        end_model();
        return std::move(conditions_);
    }

private:
    void end_model() {
        for (std::size_t method = 0; model_runs_ > 0 && method < repeats_.size(); ++method) {
            MethodMeasures& measures = conditions_.back().methods[method];
            measures.significant.end_group();
            for (GroupedMean& top : measures.top) top.end_group();
            for (GroupedMean& lead : measures.lead) lead.end_group();
            measures.models.push_back(summarise_model(model_, repeats_[method], model_runs_));
            for (std::size_t set = 0; set < sets_; ++set) {
                measures.selections[set] += repeats_[method].selections[set];
                measures.selecting_models[set] += repeats_[method].selections[set] > 0 ? 1 : 0;
            }
        }
        model_runs_ = 0;
    }

    std::size_t sets_;
    std::vector<Condition> conditions_;
    std::string model_;
    std::size_t model_runs_ = 0;
    std::vector<Repeats> repeats_;
};

}  // namespace

double mean_overlap(std::span<const std::size_t> selections, std::size_t runs) {
    double shared = 0;
    for (const std::size_t count : selections) shared += real(count) * (real(count) - 1);
    return runs < 2 ? std::nan("") : shared / (real(runs) * real(runs - 1));
}

std::vector<Condition> measure_conditions(const Journal& journal) {
    Accumulator accumulator(journal.context().at("methods").size(), journal.context().at("sets").size());
    journal.for_each_record([&](const Json& record) { accumulator.add(record.get<Run>()); });
    return accumulator.finish();
}

}  // namespace setsift
