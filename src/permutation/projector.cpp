#include "permutation/projector.hpp"

#include <cmath>

namespace setsift {
namespace {

using kernels::PackedRows;

/// The largest 10^d 2^k up to `limit`, for d up to 6. Values with d decimals then become whole numbers exactly.
double decimal_scale(double limit) {
    double scale = 1;
    for (int decimals = 0; decimals < 6 && scale * 10 <= limit; ++decimals) scale *= 10;
    return std::ldexp(scale, std::ilogb(limit / scale));
}

/// Stores a row as whole numbers whose magnitudes sum to under 2^24. Any sum of them is then exact in single precision,
/// so labellings that tie in exact arithmetic (mirrors, duplicated samples, rounded data) tie in the product too.
/// The product is divided by `unit`.
void pack_row(NumberSpan values, double unit, const Design& design, bool signs, std::size_t slot, PackedRows& packed) {
    double magnitude = 0;
    for (const double value : values) magnitude += std::abs(value);
    if (magnitude == 0) return;
    const double scale = decimal_scale((0x1p24 - real(values.size())) / magnitude);
    float* out = &packed.at(slot, 0);
    double offset = 0;
    for (std::size_t stratum = 0; stratum < design.strata().size(); ++stratum) {
        const Members members = design.strata()[stratum];
        const double origin =
            values[members[0]];  // Differences from a sample keep the data's decimals; those from a mean do not.
        const double shift = nearest_whole(origin * scale);
        double total = 0;
        double balance = 0;
        for (const std::uint32_t sample : members) {
            const double whole = nearest_whole((values[sample] - origin) * scale) + shift;
            out[sample * PackedRows::tile] = static_cast<float>(whole);
            total += whole;
            balance += 1 - 2 * design.variables().response[sample];
        }
        offset += balance / real(members.size()) * total;
    }
    // For 0/1 labels y and signs s = 2y - 1, the product with y - mean(y) is (s . x + offset) / 2.
    packed.offset[slot] = static_cast<float>(offset);
    packed.scale[slot] = static_cast<float>((signs ? 0.5 : 1) / (scale * unit));
}

/// Packs `genes` in parts that threads can fill side by side. `row_of` gives a gene's values and unit.
template <class RowOf>
void pack(const Problem& problem, const Indices& genes, bool signs, RowOf row_of, const Runner& runner,
          std::vector<PackedRows>& parts) {
    constexpr std::size_t part_size = 256 * PackedRows::tile;
    const std::size_t first_part = parts.size();
    parts.resize(first_part + pieces_of(genes.size(), part_size));
    runner.for_ranges("preparing", genes.size(), part_size, [&](std::size_t first, std::size_t last) {
        const std::size_t rows = pieces_of(last - first, PackedRows::tile) * PackedRows::tile;
        PackedRows& packed = parts[first_part + first / part_size];
        packed = {problem.samples(),
                  {},
                  std::vector<float>(rows * problem.samples()),
                  std::vector<float>(rows),
                  std::vector<float>(rows)};
        Numbers scratch;
        for (std::size_t slot = 0; slot < rows; ++slot) {
            packed.rows.push_back(genes[std::min(first + slot, last - 1)]);
            const auto [values, unit] = row_of(packed.rows.back(), scratch);
            pack_row(values, unit, problem.design(), signs, slot, packed);
        }
    });
}

template <class Value>
void lay_out(std::span<const Indices> arrangements, Value value, std::vector<Lanes>& responses) {
    responses.resize(arrangements[0].size() * panels_per_batch);
    for (std::size_t lane = 0; lane < batch_size; ++lane) {
        for (std::size_t sample = 0; sample < arrangements[lane].size(); ++sample) {
            responses[sample * panels_per_batch + lane / Lanes::count][lane % Lanes::count] =
                static_cast<float>(value(arrangements[lane][sample]));
        }
    }
}

template <class Buffer>
auto panel_of(Buffer& buffer, std::size_t index) {
    const std::size_t genes = buffer.size() / panels_per_batch;
    return std::span(buffer).subspan(index * genes, genes);
}

}  // namespace

Panel Projector::Batch::panel(std::size_t index) const {
    return {panel_of(correlation, index), panel_of(refitted, index), panel_of(case_squares, index)};
}

Projector::Projector(const Problem& problem, const Indices& scored, GeneNeeds needs, const Runner& runner)
    : problem_(problem), signs_(problem.design().two_classes() && problem.design().nuisance().empty()) {
    const Indices& members = needs.catalogue ? problem.members() : scored;
    const Numbers& total = problem.fits().total;
    const auto residuals = [&](std::size_t gene, Numbers&) {
        return std::pair(problem.residuals(gene),
                         std::sqrt(total[gene]) * (signs_ ? problem.design().response_norm() : 1));
    };
    pack(problem, members, signs_, residuals, runner, residuals_);
    member_parts_ = residuals_.size();
    const Indices everything = first_indices(problem.genes());
    if (needs.all_genes) {
        Indices others;
        std::ranges::set_difference(everything, members, std::back_inserter(others));
        pack(problem, others, signs_, residuals, runner, residuals_);
    }
    const auto squares = [&](std::size_t gene, Numbers& scratch) {
        scratch.resize(problem.samples());
        std::ranges::transform(problem.residuals(gene), scratch.begin(), square);
        return std::pair(NumberSpan(scratch), total[gene]);
    };
    if (needs.case_squares) pack(problem, everything, true, squares, runner, squares_);
}

void Projector::multiply(std::span<const PackedRows> parts, const Batch& batch, bool signs,
                         std::vector<Lanes>& out) const {
    out.resize(problem_.genes() * panels_per_batch);
    for (const PackedRows& part : parts) kernels::multiply(part, batch.responses, signs, out);
}

void Projector::sum_squares(std::span<const PackedRows> parts, const Basis& columns,
                            std::span<const Indices> arrangements, bool root, Batch& batch,
                            std::vector<Lanes>& out) const {
    using kernels::Combine;
    out.resize(problem_.genes() * panels_per_batch);
    for (const Numbers& column : columns) {
        lay_out(
            arrangements, [&](std::size_t row) { return column[row]; }, batch.responses);
        multiply(parts, batch, false, batch.spare);
        const Combine combine = &column == &columns.front()          ? Combine::start
                                : root && &column == &columns.back() ? Combine::add_and_root
                                                                     : Combine::add;
        for (std::size_t panel = 0; panel < panels_per_batch; ++panel) {
            for (const PackedRows& part : parts) {
                const Members distinct(part.rows.begin(), std::ranges::find(part.rows, part.rows.back()) + 1);
                kernels::add_squares(panel_of(batch.spare, panel), distinct, combine, panel_of(out, panel));
            }
        }
    }
}

void Projector::project(std::span<const Indices> arrangements, GeneNeeds needs, Batch& batch) const {
    const Design& design = problem_.design();
    const auto parts = std::span(residuals_).first(needs.all_genes ? residuals_.size() : member_parts_);
    if (design.tested().size() > 1) {
        sum_squares(parts, design.tested(), arrangements, true, batch, batch.correlation);
    } else {
        const auto response = [&](std::size_t row) {
            return signs_ ? 2 * design.variables().response[row] - 1 : design.tested()[0][row];
        };
        lay_out(arrangements, response, batch.responses);
        multiply(parts, batch, signs_, batch.correlation);
    }
    if (needs.case_squares) multiply(squares_, batch, true, batch.case_squares);
    if (!design.nuisance().empty()) sum_squares(parts, design.nuisance(), arrangements, false, batch, batch.refitted);
}

}  // namespace setsift
