#include "classify/tree_split.hpp"

#include <bit>
#include <cmath>

namespace setsift {
namespace {

constexpr double least_gap = 1e-5;

/// A value carries its sample's label through the sort in its last bit, which no cut can notice.
double with_label(double value, double label) {
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value == 0 ? 1e-300 : value) & ~std::uint64_t{1}) |
                                 static_cast<std::uint64_t>(label == 1));
}
std::size_t label_of(double value) {
    return std::bit_cast<std::uint64_t>(value) & 1U;
}

struct Cut {
    std::size_t feature;
    double gain;
    double ratio;
    double midpoint;
};

class CutFinder {
public:
    CutFinder(std::size_t samples, std::size_t cases)
        : samples_(samples),
          cases_(cases),
          least_side_(static_cast<std::size_t>(std::ceil(std::clamp(real(samples) / 20, 2.0, 25.0) - tree_slack))),
          x_log_x_(samples + 1) {
        for (std::size_t x = 1; x <= samples; ++x) x_log_x_[x] = real(x) * std::log2(real(x)) / real(samples);
    }

    std::optional<Cut> best_in(std::span<const DoubleLanes> sorted, std::size_t lane, std::size_t feature) const {
        const double before = entropy(samples_, cases_);
        double best = 0;
        std::size_t best_left = 0;
        std::size_t allowed = 0;
        std::size_t left_cases = 0;
        for (std::size_t left = 1; left + least_side_ <= samples_; ++left) {
            left_cases += label_of(sorted[left - 1][lane]);
            const bool can_cut = left >= least_side_ && sorted[left - 1][lane] + least_gap < sorted[left][lane];
            const double gain = before - entropy(left, left_cases) - entropy(samples_ - left, cases_ - left_cases);
            const bool better = (static_cast<int>(can_cut) & static_cast<int>(gain - best > tree_slack)) != 0;
            allowed += static_cast<std::size_t>(can_cut);
            best_left = better ? left : best_left;
            best = better ? gain : best;
        }
        if (best_left == 0) return std::nullopt;
        best -= x_log_x_[allowed] / real(allowed);  // log2(allowed) / samples
        if (best <= tree_slack) return std::nullopt;
        return Cut{feature, best, best / entropy(samples_, best_left),
                   (sorted[best_left - 1][lane] + sorted[best_left][lane]) / 2};
    }

private:
    /// Of `part` among `count`, weighted by their share of the node.
    double entropy(std::size_t count, std::size_t part) const {
        return x_log_x_[count] - x_log_x_[part] - x_log_x_[count - part];
    }

    std::size_t samples_;
    std::size_t cases_;
    std::size_t least_side_;
    Numbers x_log_x_;
};

}  // namespace

std::optional<Split> best_split(const Matrix& features, NumberSpan labels, Members samples) {
    const CutFinder finder(samples.size(), static_cast<std::size_t>(sum_over(samples, labels)));
    std::vector<Cut> cuts;
    double total_gain = 0;
    std::vector<DoubleLanes> sorted(samples.size());
    for (std::size_t first = 0; first < features.rows.size(); first += DoubleLanes::count) {
        const std::size_t lanes = std::min(DoubleLanes::count, features.rows.size() - first);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const NumberSpan row = features.row(first + lane);
            for (std::size_t i = 0; i < samples.size(); ++i)
                sorted[i][lane] = with_label(row[samples[i]], labels[samples[i]]);
        }
        kernels::sort_lanes(sorted);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if (const auto cut = finder.best_in(sorted, lane, first + lane)) total_gain += cuts.emplace_back(*cut).gain;
        }
    }
    const Cut* best = nullptr;
    for (const Cut& cut : cuts) {
        if (cut.gain >= total_gain / real(cuts.size()) - 1e-3 &&
            cut.ratio - (best != nullptr ? best->ratio : 0) > tree_slack)
            best = &cut;
    }
    if (best == nullptr) return std::nullopt;
    // The threshold is a value that occurs: the greatest in the whole training set up to the midpoint.
    double threshold = -HUGE_VAL;
    for (const double value : features.row(best->feature)) {
        if (value <= best->midpoint + tree_slack) threshold = std::max(threshold, value);
    }
    return Split{best->feature, threshold};
}

}  // namespace setsift
