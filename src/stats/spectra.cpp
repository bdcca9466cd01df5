#include "stats/spectra.hpp"

#include "kernels/eigen.hpp"
#include "kernels/rows.hpp"

namespace setsift {
namespace {

struct Shape {
    bool by_genes;
    std::size_t dimension;
    std::size_t depth;
};

Shape shape_of(Members members, const SpectrumJob& job) {
    using Side = SpectrumJob::Side;
    const bool by_genes = job.side == Side::genes || (job.side == Side::smaller && members.size() < job.samples);
    return by_genes ? Shape{true, members.size(), job.samples} : Shape{false, job.samples, members.size()};
}

struct Scratch {
    std::vector<DoubleLanes> vectors;
    std::vector<DoubleLanes> matrix;
    std::vector<DoubleLanes> values;
    Numbers spectrum;
    Numbers rows;
    Numbers products;
};

/// Copies the stretch of a set's vectors that starts at depth `first` into one lane.
void gather(Members members, const SpectrumJob& job, std::size_t first, std::size_t length, std::size_t lane,
            std::span<DoubleLanes> vectors) {
    const Shape shape = shape_of(members, job);
    const std::size_t count = std::min(length, shape.depth - std::min(shape.depth, first));
    for (std::size_t outer = 0; outer < (shape.by_genes ? shape.dimension : count); ++outer) {
        const double* row = job.values.data() + members[shape.by_genes ? outer : first + outer] * job.samples;
        if (shape.by_genes) {
            for (std::size_t k = 0; k < count; ++k) vectors[outer * length + k][lane] = row[first + k];
        } else {
            for (std::size_t i = 0; i < shape.dimension; ++i) vectors[i * length + outer][lane] = row[i];
        }
    }
}

/// Long rows fill the vectors by themselves, and are not worth copying into lanes.
bool goes_alone(Members members, const SpectrumJob& job) {
    return shape_of(members, job).by_genes && (job.samples >= 192 || job.reweigh);
}

void multiply_alone(const SetIndex& sets, std::size_t set, const SpectrumJob& job, std::size_t lane, Scratch& scratch) {
    kernels::ChosenRows rows{job.values, job.samples, sets[set]};
    const Indices copied = first_indices(job.reweigh ? rows.size() : 0);
    if (job.reweigh) {
        scratch.rows.clear();
        for (const std::uint32_t i : copied) scratch.rows.insert(scratch.rows.end(), rows[i], rows[i] + job.samples);
        job.reweigh(set, scratch.rows);
        rows = {scratch.rows, job.samples, copied};
    }
    scratch.products.assign(triangle(rows.size()), 0);
    kernels::add_cross_products(rows, scratch.products);
    for (std::size_t i = 0; i < scratch.products.size(); ++i) scratch.matrix[i][lane] = scratch.products[i];
}

void solve_group(const SetIndex& sets, Members group, const SpectrumJob& job, Scratch& scratch, const Runner& runner) {
    constexpr std::size_t stretch = 48;  // Keeps the vectors in cache.
    std::size_t dimension = 0;
    std::size_t depth = 0;
    for (const std::uint32_t set : group) {
        dimension = std::max(dimension, shape_of(sets[set], job).dimension);
        if (!goes_alone(sets[set], job)) depth = std::max(depth, shape_of(sets[set], job).depth);
    }
    const std::size_t padded = pieces_of(dimension, kernels::gram_tile) * kernels::gram_tile;
    scratch.matrix.assign(triangle(padded), {});
    for (std::size_t first = 0; first < depth; first += stretch) {
        const std::size_t length = std::min(stretch, depth - first);
        scratch.vectors.assign(padded * length, {});
        for (std::size_t lane = 0; lane < group.size(); ++lane) {
            if (!goes_alone(sets[group[lane]], job))
                gather(sets[group[lane]], job, first, length, lane, scratch.vectors);
        }
        kernels::add_gram(scratch.vectors, padded, scratch.matrix);
        if (dimension > 256) runner.poll();
    }
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
        if (goes_alone(sets[group[lane]], job)) multiply_alone(sets, group[lane], job, lane, scratch);
        if (job.adjust) job.adjust(group[lane], {scratch.matrix, lane, shape_of(sets[group[lane]], job).dimension});
    }
    scratch.values.resize(dimension);
    kernels::eigenvalues(scratch.matrix, scratch.values);
    for (std::size_t lane = 0; lane < group.size(); ++lane) {
        Numbers& spectrum = scratch.spectrum;
        spectrum.clear();
        for (const DoubleLanes& value : scratch.values) spectrum.push_back(value[lane]);
        std::ranges::sort(spectrum, std::greater());
        // A smaller matrix was padded with zeros.
        while (spectrum.size() > shape_of(sets[group[lane]], job).dimension) {
            spectrum.erase(std::ranges::min_element(spectrum, {}, square));
        }
        job.use(group[lane], spectrum);
    }
}

}  // namespace

void for_each_spectrum(const SetIndex& sets, const SpectrumJob& job, const Runner& runner) {
    constexpr std::size_t group_size = DoubleLanes::count;
    const Indices largest_first = sets.largest_first();
    std::vector<Scratch> scratch(runner.workers());
    runner.for_each("eigenvalues", pieces_of(sets.size(), group_size), [&](std::size_t group, std::size_t worker) {
        const std::size_t first = group * group_size;
        solve_group(sets, Members(largest_first).subspan(first, std::min(group_size, sets.size() - first)), job,
                    scratch[worker], runner);
    });
}

}  // namespace setsift
