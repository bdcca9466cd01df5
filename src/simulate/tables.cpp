#include <cmath>

#include "checkpoint/table_json.hpp"
#include "simulate/measures.hpp"
#include "stats/distributions.hpp"
#include "stats/summary.hpp"
#include "support/text.hpp"

// The results of Hua et al., as tables. docs/simulate.md maps them to the paper's figures.
namespace setsift {
namespace {

using Names = std::vector<std::string>;

TableStream runs_stream(const Journal& journal, const Names& methods) {
    return [journal, methods](const std::function<void(const Table&)>& take) {
        const Table blank{"model", "sample_size", "repeat",     "method",  "best_rank",
                          "truth", "cases",       "references", "redraws", "significant_sets"};
        Table piece = blank;
        journal.for_each_record([&](const Json& record) {
            if (piece.row_count() > 4096) take(std::exchange(piece, blank));
            const auto run = record.get<Run>();
            for (std::size_t i = 0; i < methods.size(); ++i) {
                const Run::Outcome& outcome = run.outcomes.at(i);
                piece.add_row({run.model, run.sample_size, run.repeat, methods[i],
                               outcome.best_rank == 0 ? std::nan("") : real(outcome.best_rank), run.truth, run.cases,
                               run.sample_size - run.cases, run.redraws, outcome.significant});
            }
        });
        take(piece);
    };
}

/// Builds each table from one method in one condition at a time.
class Tabulator {
public:
    explicit Tabulator(const Json& context)
        : methods_(context.at("methods")), models_(table_from_json(context.at("models"))) {
        std::vector<std::size_t> positions;
        for (const Json& set : context.at("sets")) {
            sets_.push_back(set.at(0));
            positions.push_back(set.at(1));
        }
        file_order_ = ascending_order(positions);
    }

    void add(const Condition& condition, std::size_t method) {
        condition_ = &condition;
        own_ = &condition.methods[method];
        method_ = methods_[method];
        add_summary();
        add_selections();
        for (const auto& model : own_->models) {
            by_model_.add_row({model.name, size(), method_, model.runs, model.median_rank, model.rank_sd, model.top,
                               model.overlap, truth()});
        }
        if (!condition.has_true_sets()) return;
        for (std::size_t k = 1; k <= deepest_rank; ++k) {
            const auto [low, high] = own_->top[k - 1].share_interval();
            top_k_.add_row({method_, size(), k, own_->top[k - 1].mean(), low, high, truth()});
        }
        for (std::size_t other = method + 1; other < methods_.size(); ++other) {
            const auto [low, high] = own_->lead[other].interval();
            differences_.add_row({method_, methods_[other], size(), own_->lead[other].mean(), low, high, truth()});
        }
        add_correlations();
    }

    std::map<std::string, Table, std::less<>> finish() {
        return {{"summary", summary_},
                {"top_k", top_k_},
                {"differences", differences_},
                {"by_model", by_model_},
                {"stability", stability_},
                {"recurring", recurring_},
                {"positions", positions_},
                {"correlations", correlations_},
                {"models", models_}};
    }

private:
    std::size_t size() const { return condition_->sample_size; }
    std::string_view truth() const { return condition_->truth; }

    void add_summary() {
        const auto share = [&](std::size_t k) { return own_->top[k - 1].mean(); };
        const Interval top = own_->top[decisive_rank - 1].share_interval();
        const Interval significant = own_->significant.share_interval();
        const double unless_null = condition_->has_true_sets() ? std::nan("") : 0;
        summary_.add_row({method_, size(), condition_->runs, share(1), share(5), share(10), share(20), truth(), top.low,
                          top.high, own_->significant.mean() + unless_null, significant.low + unless_null,
                          significant.high + unless_null, condition_->redraws});
    }

    void add_selections() {
        const std::vector<std::size_t>& counts = own_->selections;
        const double total = real(std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
        double so_far = 0;
        double bias = 0;
        for (std::size_t position = 1; position <= file_order_.size(); ++position) {
            const std::uint32_t set = file_order_[position - 1];
            so_far += real(counts[set]);
            bias = std::max(bias, so_far / total - real(position) / real(sets_.size()));
            if (counts[set] > 0)
                positions_.add_row(
                    {method_, size(), position, sets_[set], counts[set], so_far / total, sets_.size(), truth()});
        }
        const Indices most_selected = order_by(counts.size(), [&](std::size_t set) { return -real(counts[set]); });
        for (const std::uint32_t set : std::span(most_selected).first(std::min<std::size_t>(counts.size(), 20))) {
            if (counts[set] > 0)
                recurring_.add_row({method_, size(), sets_[set], real(counts[set]) / real(condition_->runs),
                                    own_->selecting_models[set], truth()});
        }
        GroupedMean within;
        for (const auto& model : own_->models) within.add(model.overlap);
        const auto [low, high] = within.interval();
        stability_.add_row(
            {method_, size(), within.mean(), low, high, mean_overlap(counts, condition_->runs), bias, truth()});
    }

    void add_correlations() {
        if (own_->models.size() < 5) return;
        Numbers medians;
        Numbers deviations;
        for (const auto& model : own_->models) {
            medians.push_back(model.median_rank);
            deviations.push_back(model.rank_sd);
        }
        const auto add_row = [&](std::string_view property, const Numbers& values) {
            // Fisher's z, with the variance that Fieller et al. (1957) give for Spearman's correlation.
            const double rho =
                std::isnan(sum(values)) ? std::nan("") : std::clamp(spearman(values, medians), -1.0, 1.0);
            const double half = normal_upper_quantile(0.025) * std::sqrt(1.06 / real(medians.size() - 3));
            correlations_.add_row({method_, size(), property, rho, std::tanh(std::atanh(rho) - half),
                                   std::tanh(std::atanh(rho) + half), truth()});
        };
        add_row("sd_best_rank", deviations);
        if (truth() != "master") return;
        for (const std::string_view property :
             {"bayes_error", "prior", "popularity", "fold_change", "shape_balance", "connectivity"})
            add_row(property, models_.numbers(property));
    }

    Names methods_;
    Table models_;
    Names sets_;
    Indices file_order_;
    const Condition* condition_ = nullptr;
    const MethodMeasures* own_ = nullptr;
    std::string_view method_;

    Table summary_{"method",
                   "sample_size",
                   "runs",
                   "top_1",
                   "top_5",
                   "top_10",
                   "top_20",
                   "truth",
                   "top_5_low",
                   "top_5_high",
                   "false_positive_rate",
                   "false_positive_low",
                   "false_positive_high",
                   "redraws"};
    Table top_k_{"method", "sample_size", "k", "share", "low", "high", "truth"};
    Table differences_{"method", "other", "sample_size", "top_5_difference", "low", "high", "truth"};
    Table by_model_{"model",        "sample_size", "method",  "runs", "median_best_rank",
                    "sd_best_rank", "top_5",       "overlap", "truth"};
    Table stability_{"method", "sample_size",    "overlap_within",  "low",
                     "high",   "overlap_across", "file_order_bias", "truth"};
    Table recurring_{"method", "sample_size", "set", "share_of_runs", "models", "truth"};
    Table positions_{"method", "sample_size", "position", "set", "selections", "cumulative_share", "sets", "truth"};
    Table correlations_{"method", "sample_size", "property", "spearman", "low", "high", "truth"};
};

}  // namespace

StudyResult sum_up_simulation(const Journal& journal) {
    const Names methods = journal.context().at("methods");
    StudyResult result = journal.blank_result();
    result.long_tables["runs"] = runs_stream(journal, methods);
    if (!journal.is_whole()) return result;

    const std::vector<Condition> conditions = measure_conditions(journal);
    Tabulator tabulator(journal.context());
    for (const Condition& condition : conditions) {
        for (std::size_t method = 0; method < methods.size(); ++method) tabulator.add(condition, method);
    }
    result.tables = tabulator.finish();
    result.tables["histograms"] = table_from_json(journal.context().at("histograms"));
    result.conclusion = recommend(conditions, methods);
    return result;
}

}  // namespace setsift
