#include "stats/connectivity.hpp"

#include <cmath>

#include "kernels/product.hpp"
#include "stats/summary.hpp"

namespace setsift {
namespace {

using kernels::PackedRows;
constexpr std::size_t part_size = batch_size * PackedRows::tile;

/// Rows of mean 0 and length 1, whose products are correlations. The last part is padded with zeros.
std::vector<PackedRows> standardised_parts(const Matrix& values, const Runner& runner) {
    const std::size_t samples = values.columns.size();
    std::vector<PackedRows> parts(pieces_of(values.rows.size(), part_size));
    runner.for_ranges("preparing", values.rows.size(), part_size, [&](std::size_t first, std::size_t last) {
        PackedRows& part = parts[first / part_size];
        part = {samples, first_indices(part_size), std::vector<float>(part_size * samples),
                std::vector<float>(part_size), std::vector<float>(part_size, 1)};
        for (std::size_t gene = first; gene < last; ++gene) {
            const NumberSpan row = values.row(gene);
            const double centre = mean(row);
            const double length = std::sqrt(variance(row) * real(samples - 1));
            for (std::size_t sample = 0; length > 1e-12 * std::abs(centre) && sample < samples; ++sample) {
                part.at(gene - first, sample) = static_cast<float>((row[sample] - centre) / length);
            }
        }
    });
    return parts;
}

}  // namespace

Indices connectivity(const Matrix& values, const Indices& genes, const Runner& runner) {
    std::vector<PackedRows> parts = standardised_parts(values, runner);
    const std::size_t samples = values.columns.size();
    // When every gene is wanted, a pair in different parts is computed once and counted for both.
    const bool symmetric = genes.size() == values.rows.size();
    std::vector<Indices> counts(runner.workers(), Indices(parts.size() * part_size));
    runner.for_each("connectivity", pieces_of(genes.size(), batch_size), [&](std::size_t batch, std::size_t worker) {
        const std::span chosen =
            std::span(genes).subspan(batch * batch_size, std::min(batch_size, genes.size() - batch * batch_size));
        std::vector<Lanes> responses(samples * panels_per_batch);
        for (std::size_t lane = 0; lane < chosen.size(); ++lane) {
            for (std::size_t sample = 0; sample < samples; ++sample) {
                responses[sample * panels_per_batch + lane / Lanes::count][lane % Lanes::count] =
                    parts[chosen[lane] / part_size].at(chosen[lane] % part_size, sample);
            }
        }
        std::vector<Lanes> correlations(panels_per_batch * part_size);
        std::array<std::array<std::uint32_t, Lanes::count>, panels_per_batch> own{};
        const std::size_t home = symmetric ? chosen[0] / part_size : 0;
        for (std::size_t part = home; part < parts.size(); ++part) {
            kernels::multiply(parts[part], responses, false, correlations);
            for (std::size_t i = 0; i < correlations.size(); ++i) {
                std::uint32_t in_row = 0;
                for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                    const auto connected = static_cast<std::uint32_t>(std::abs(correlations[i][lane]) > 0.5F);
                    own[i / part_size][lane] += connected;
                    in_row += connected;
                }
                if (symmetric && part > home) counts[worker][part * part_size + i % part_size] += in_row;
            }
        }
        for (std::size_t lane = 0; lane < chosen.size(); ++lane) {
            const std::uint32_t with_itself = own[lane / Lanes::count][lane % Lanes::count];
            counts[worker][chosen[lane]] += with_itself - std::min(with_itself, 1U);
        }
    });
    for (const Indices& more : std::span(counts).subspan(1))
        std::ranges::transform(counts[0], more, counts[0].begin(), std::plus());
    return pick(counts[0], genes);
}

}  // namespace setsift
