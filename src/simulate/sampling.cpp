#include "simulate/sampling.hpp"

#include <cmath>

#include "data/matrix_ops.hpp"

namespace setsift {
namespace {

constexpr std::size_t most_redraws = 100'000;

/// Given its master genes' values, which decide their states independently.
double case_probability(const Cohort& cohort, const Scenario& scenario, std::size_t sample) {
    const auto high = [&](const GeneModel& model) {
        return model.mixture.posterior(cohort.values.row(cohort.position(model.gene))[sample]);
    };
    const double a = high(scenario.masters.front());
    const double b = high(scenario.masters.back());
    switch (scenario.truth) {
        case Truth::both:
            return a * b;
        case Truth::either:
            return a + b - a * b;
        case Truth::exactly_one:
            return a + b - 2 * a * b;
        default:
            return a;
    }
}

double smaller_class_share(const Cohort& cohort, const Scenario& scenario) {
    double share = 0;
    for (std::size_t sample = 0; sample < cohort.values.columns.size(); ++sample)
        share += case_probability(cohort, scenario, sample);
    share /= real(cohort.values.columns.size());
    return std::min(share, 1 - share);
}

void shift_one_set(const Cohort& cohort, const SimulateOptions& options, Random& random, SimulatedStudy& study) {
    study.true_sets = {random.below(cohort.sets.size())};
    const Members members = cohort.sets.members[study.true_sets[0]];
    Indices genes(members.begin(), members.end());
    random.shuffle(genes);
    genes.resize(std::max<std::size_t>(1, static_cast<std::size_t>(options.shifted_share * real(genes.size()))));
    for (const std::uint32_t gene : genes) {
        const double shift = options.shift * standard_deviation(cohort.values.row(gene));
        add_scaled(study.values.row(gene), shift, study.labels);
        for (std::size_t i = 0; study.linear && i < study.labels.size(); ++i)
            study.linear->row(gene)[i] *= std::exp2(shift * study.labels[i]);
    }
}

}  // namespace

std::vector<Scenario> scenarios_of(Truth truth, std::span<const GeneModel> masters, const Cohort& cohort,
                                   const SimulateOptions& options, Log& log) {
    const std::string_view name = truth_names[static_cast<std::size_t>(truth)];
    if (truth == Truth::weak || truth == Truth::null) return {{truth, std::string(name), {}}};
    std::vector<Scenario> scenarios;
    if (truth == Truth::master) {
        for (const GeneModel& master : masters) scenarios.push_back({truth, master.gene, {master}});
        return scenarios;
    }
    // Each gene takes the first partner that suits, along a ring in seeded order.
    Indices ring = order_by(masters.size(), [&](std::size_t i) { return masters[i].gene; });
    Random(options.seed, Purpose::simulation, 0).shuffle(ring);
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t step = 1; step < ring.size(); ++step) {
            const auto& [first, second] =
                std::ranges::minmax(masters[ring[i]], masters[ring[(i + step) % ring.size()]], {}, &GeneModel::gene);
            Scenario pair{truth, fmt::format("{} {} {}", first.gene, name, second.gene), {first, second}};
            if (std::ranges::count(scenarios, pair.name, &Scenario::name) > 0 ||
                smaller_class_share(cohort, pair) < options.models.masters.min_prior)
                continue;
            scenarios.push_back(std::move(pair));
            break;
        }
    }
    if (scenarios.empty())
        refuse(
            "--truth {} needs two master genes that leave each class at least --min-prior of the cohort, and no pair "
            "does",
            name);
    note(log, "--truth {}: {} of master genes", name, count_of(scenarios.size(), "pair"));
    return scenarios;
}

SimulatedStudy draw_study(const Cohort& cohort, const Scenario& scenario, std::size_t size,
                          const SimulateOptions& options, Random& random) {
    SimulatedStudy study{.labels = Numbers(size)};
    Indices samples = first_indices(cohort.values.columns.size());
    for (;; ++study.redraws) {
        if (study.redraws == most_redraws)
            refuse("the model {} hardly ever gives two samples of each class among {}", quote(scenario.name), size);
        random.shuffle_front(samples, size);
        for (std::size_t i = 0; i < size; ++i) {
            // Without a master gene, the first half of a random draw is a random half.
            study.labels[i] =
                real(scenario.masters.empty() ? i < size / 2
                                              : random.uniform() < case_probability(cohort, scenario, samples[i]));
        }
        if (sum(study.labels) >= 2 && sum(study.labels) <= real(size - 2)) break;
    }
    samples.resize(size);
    const Indices by_name = ascending_order(samples);
    study.labels = pick(study.labels, by_name);
    study.values = with_columns(cohort.values, pick(samples, by_name));
    if (cohort.linear) study.linear = with_columns(*cohort.linear, pick(samples, by_name));
    for (const GeneModel& master : scenario.masters)
        std::ranges::copy(cohort.sets_of_gene[cohort.position(master.gene)], std::back_inserter(study.true_sets));
    if (scenario.truth == Truth::weak) shift_one_set(cohort, options, random, study);
    return study;
}

}  // namespace setsift
