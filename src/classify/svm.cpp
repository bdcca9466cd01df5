#include <svm.h>

#include <memory>
#include <mutex>

#include "classify/learners.hpp"
#include "kernels/rows.hpp"
#include "support/memory.hpp"

namespace setsift {
namespace {

/// The samples' inner products as a packed triangle. Features are also centred, which leaves the optimum as it is and
/// spares the solver, whose cache is in single precision, a large constant.
Numbers linear_kernel(const Matrix& features, const Numbers& means, const Numbers& ranges) {
    const std::size_t samples = features.columns.size();
    // An odd number of cache lines, so that writing down a column does not keep to one set of the cache.
    const std::size_t depth = std::min<std::size_t>(ranges.size(), (samples > 200 ? 63 : 31) * DoubleLanes::count);
    const Indices every_sample = first_indices(samples);
    Numbers kernel(triangle(samples));
    Numbers by_sample(samples * depth);
    for (std::size_t first = 0; first < ranges.size(); first += depth) {
        if (first + depth > ranges.size()) std::ranges::fill(by_sample, 0.0);
        for (std::size_t i = 0; i < std::min(depth, ranges.size() - first); ++i) {
            const double scale = ranges[first + i] > 0 ? 1 / ranges[first + i] : 0;
            const double centre = means[first + i];
            const NumberSpan row = features.row(first + i);
            for (std::size_t sample = 0; sample < samples; ++sample)
                by_sample[sample * depth + i] = (row[sample] - centre) * scale;
        }
        kernels::add_cross_products({by_sample, depth, every_sample}, kernel);
    }
    return kernel;
}

/// Each sample's signed multiplier, and the bias.
std::pair<Numbers, double> solve_dual(const Numbers& kernel, NumberSpan labels) {
    static std::once_flag silenced;  // libsvm prints unless it is given a hook, and the hook is process-wide.
    std::call_once(silenced, [] { svm_set_print_string_function([](const char*) {}); });

    // A precomputed kernel's row is the sample's number, its products, and an end mark.
    const std::size_t n = labels.size();
    std::vector<svm_node> nodes;
    std::vector<svm_node*> rows;
    nodes.reserve(n * (n + 2));
    for (std::size_t i = 0; i < n; ++i) {
        rows.push_back(&nodes.emplace_back(svm_node{0, real(i + 1)}));
        for (std::size_t k = 0; k < n; ++k)
            nodes.push_back({static_cast<int>(k + 1), kernel[triangle(std::max(i, k)) + std::min(i, k)]});
        nodes.push_back({-1, 0});
    }
    Numbers targets(labels.begin(), labels.end());
    const svm_problem problem{static_cast<int>(n), targets.data(), rows.data()};
    const svm_parameter settings{
        .svm_type = C_SVC, .kernel_type = PRECOMPUTED, .cache_size = 100, .eps = 1e-5, .C = 1, .shrinking = 1};
    // libsvm does not check its allocations, of which its cache is the largest.
    if (!has_room_for(n * n * sizeof(float) + (1 << 20))) throw std::bad_alloc();
    const std::unique_ptr<svm_model, void (*)(svm_model*)> model(
        svm_train(&problem, &settings), [](svm_model* own) { svm_free_and_destroy_model(&own); });
    const double sign = model->label[0] == 1 ? 1 : -1;
    Numbers multipliers(n);
    for (int i = 0; i < model->l; ++i)
        multipliers[static_cast<std::size_t>(model->sv_indices[i] - 1)] = sign * model->sv_coef[0][i];
    return {multipliers, -sign * model->rho[0]};
}

}  // namespace

Svm Svm::fit(const Matrix& features, NumberSpan labels) {
    Svm svm;
    Numbers means;
    for (std::size_t feature = 0; feature < features.rows.size(); ++feature) {
        const auto [least, most, missing] = extent_of(features.row(feature));
        svm.ranges.push_back(most - least);
        means.push_back(mean(features.row(feature)));
    }
    const auto [multipliers, bias] = solve_dual(linear_kernel(features, means, svm.ranges), labels);
    const double imbalance = sum(multipliers);  // 0 but for rounding.
    for (std::size_t feature = 0; feature < means.size(); ++feature) {
        const double range = svm.ranges[feature];
        svm.weights.push_back(
            range > 0 ? (dot(multipliers, features.row(feature)) - imbalance * means[feature]) / square(range) : 0);
    }
    svm.bias = bias - dot(svm.weights, means);
    return svm;
}

Numbers Svm::score(const Matrix& features) const {
    Numbers scores(features.columns.size());
    kernels::combine_rows({features.values, scores.size(), first_indices(weights.size())}, weights, bias, scores);
    return scores;
}

}  // namespace setsift
