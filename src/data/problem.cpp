#include "data/problem.hpp"

#include <cmath>

#include "support/memory.hpp"

namespace setsift {

Problem::Problem(const Matrix& values, const SetIndex& sets, const Design& design, const Runner& runner)
    : values_(values),
      sets_(sets),
      design_(design),
      residuals_(std::make_unique_for_overwrite<double[]>(values.values.size())),
      popularity_(sets.popularity(genes())),
      members_(indices_where(genes(), [&](std::size_t gene) { return popularity_[gene] > 0; })) {
    prefer_large_pages(residuals_.get(), values.values.size() * sizeof(double));
    for (Numbers* column : {&fits_.mean, &fits_.total, &fits_.explained, &fits_.unexplained, &fits_.difference,
                            &fits_.standard_error, &fits_.t}) {
        column->resize(genes());
    }
    runner.for_ranges("fitting genes", genes(), 1024, [&](std::size_t first, std::size_t last) {
        Numbers scratch;
        for (std::size_t gene = first; gene < last; ++gene) fit(gene, scratch);
    });
}

void Problem::fit(std::size_t gene, Numbers& scratch) {
    constexpr double rounding = 1e-26;  // Of a sum of squares.
    const NumberSpan row = values_.row(gene);
    const std::span<double> residuals(residuals_.get() + gene * samples(), samples());
    std::ranges::copy(row, residuals.begin());
    design_.remove_null_model(residuals);
    fits_.mean[gene] = mean(row);
    const double total = dot(residuals, residuals);
    if (total <= rounding * dot(row, row) || total < 1e-60) {
        std::ranges::fill(residuals, 0.0);
        return;
    }
    // The residuals are formed outright: total - explained cancels for a gene that separates the classes.
    scratch.assign(residuals.begin(), residuals.end());
    double projection = 0;
    for (const Numbers& column : design_.tested()) {
        projection = dot(column, residuals);
        fits_.explained[gene] += square(projection);
        add_scaled(scratch, -projection, column);
    }
    fits_.total[gene] = total;
    fits_.unexplained[gene] = std::max(dot(scratch, scratch), 1e-24 * total);
    if (design_.variables().outcome == Outcome::many_classes) return;
    fits_.difference[gene] = projection / design_.response_norm();
    fits_.standard_error[gene] =
        std::sqrt(fits_.unexplained[gene] / real(design_.residual_df())) / design_.response_norm();
    fits_.t[gene] = fits_.difference[gene] / fits_.standard_error[gene];
}

}  // namespace setsift
