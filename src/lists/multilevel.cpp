#include "lists/multilevel.hpp"

#include <cmath>

#include "kernels/set_mixing.hpp"
#include "stats/distributions.hpp"

// Adaptive multilevel splitting, as fgsea uses it (Korotkevich et al. 2021): of a population of random sets, the half
// with the lower peaks is replaced by copies of the rest, and all are then mixed above the new bound. Each level halves
// the probability.
namespace setsift {
namespace {

constexpr std::size_t population = 10 * Lanes::count;
/// Of swaps, for each level. With this many, the spread over seeds is what the error formula says.
constexpr int blocks = 4;
constexpr double deepest_log_p = -800;
constexpr int most_idle_levels = 20;
/// Single precision cannot tell heights this close apart.
constexpr double rounding = 5e-7;
constexpr double least_shortfall = 1e-13;

/// Rises with the peak, and spreads out those near 1.
double height_of(double shortfall) {
    return -std::log(shortfall + least_shortfall);
}

struct Particle {
    std::size_t number;
    double height;
    bool peak_leads;  ///< It is higher than the trough is deep.
};

class Population {
public:
    /// Uniform draws.
    Population(std::span<const float> scores, std::size_t size, Random random)
        : scores_(scores),
          random_(random),
          members_(first_indices(size)),
          panels_(population / Lanes::count, {std::vector<Lanes>(size), std::vector<Lanes>(size)}) {
        Indices genes = first_indices(scores.size());
        for (kernels::RandomSets& panel : panels_) {
            for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                random_.shuffle_front(genes, size);
                for (std::size_t i = 0; i < size; ++i) {
                    panel.positions[i][lane] = static_cast<float>(genes[i]);
                    panel.scores[i][lane] = scores[genes[i]];
                }
            }
            kernels::measure_sets(scores_, panel, scratch_);
        }
    }

    std::vector<Particle> by_falling_peak() const {
        std::vector<Particle> particles;
        for (const kernels::RandomSets& panel : panels_) {
            for (std::size_t lane = 0; lane < Lanes::count; ++lane)
                particles.push_back({particles.size(), height_of(panel.shortfall[lane]),
                                     1 - panel.shortfall[lane] + panel.trough[lane] > 0});
        }
        std::ranges::stable_sort(particles, std::greater(), &Particle::height);
        return particles;
    }

    /// Replaces the others by copies of the first `survivors`, as evenly as possible.
    void keep(std::span<Particle> particles, std::size_t survivors) {
        std::span alive = particles.first(survivors);
        random_.shuffle(alive);
        for (std::size_t i = survivors; i < population; ++i) copy(alive[i % survivors].number, particles[i].number);
    }

    void mix(double height) {
        const double bound = std::exp(-height) - least_shortfall;
        for (kernels::RandomSets& panel : panels_) {
            kernels::LaneSeeds seeds;
            for (auto& word : seeds) std::ranges::generate(word.values, [&] { return random_.bits(); });
            kernels::mix_sets(scores_, static_cast<float>(bound), draw_blocks(), seeds, panel, scratch_);
        }
    }

private:
    void copy(std::size_t from, std::size_t to) {
        const kernels::RandomSets& source = panels_[from / Lanes::count];
        kernels::RandomSets& target = panels_[to / Lanes::count];
        for (std::size_t i = 0; i < members_.size(); ++i) {
            target.positions[i][to % Lanes::count] = source.positions[i][from % Lanes::count];
            target.scores[i][to % Lanes::count] = source.scores[i][from % Lanes::count];
        }
    }

    /// Members in a random order, which is as likely backwards, so that a block is reversible.
    SetIndex draw_blocks() {
        SetIndex drawn;
        Indices swapped(members_.size() / 2 + 16);
        for (int block = 0; block < blocks; ++block) {
            random_.shuffle_front(members_, swapped.size());
            for (std::size_t i = 0; i < swapped.size(); ++i)
                swapped[i] = i < members_.size() ? members_[i] : swapped[i - members_.size()];
            drawn.add(swapped);
        }
        return drawn;
    }

    std::span<const float> scores_;
    Random random_;
    Indices members_;
    std::vector<kernels::RandomSets> panels_;
    kernels::MixingScratch scratch_;
};

/// The survivors of a level: the upper half with its ties, or else whatever is above the lowest. `particles` fall.
std::size_t count_survivors(const std::vector<Particle>& particles) {
    const auto above = [&](double level) {
        return static_cast<std::size_t>(
            std::ranges::count_if(particles, [&](const Particle& particle) { return particle.height > level; }));
    };
    const double middle = particles[population / 2].height;
    return above(middle - 2 * rounding) < population ? above(middle - 2 * rounding) : above(middle + 2 * rounding);
}

/// The log of a share whose law is that of the order statistic after `count` others.
TailEstimate after_level(TailEstimate before, double count) {
    return {before.log_p + digamma(count) - digamma(population + 1),
            before.variance + trigamma(count) - trigamma(population + 1)};
}

}  // namespace

std::vector<TailEstimate> multilevel_tail(std::span<const float> scores, std::size_t size, NumberSpan peaks,
                                          bool two_sided, Random random, const Runner& runner) {
    Numbers heights;
    for (const double peak : peaks) heights.push_back(height_of(std::max(1 - peak, 0.0) + least_shortfall / 10));
    Population sets(scores, size, random);
    std::vector<TailEstimate> estimates;
    TailEstimate level;
    double bound = 0;
    for (int idle = 0; idle < most_idle_levels && level.log_p > deepest_log_p;) {
        std::vector<Particle> particles = sets.by_falling_peak();
        const std::size_t survivors = count_survivors(particles);
        for (; estimates.size() < peaks.size() &&
               heights[estimates.size()] <= particles[std::max<std::size_t>(survivors, 1) - 1].height + rounding;) {
            const auto reaches = [&](const Particle& own) {
                return own.height + rounding >= heights[estimates.size()] && (!two_sided || own.peak_leads);
            };
            estimates.push_back(after_level(level, real(std::ranges::count_if(particles, reaches)) + 1));
        }
        if (estimates.size() == peaks.size()) break;
        idle = survivors == 0 ? idle + 1 : 0;
        if (survivors > 0) {
            level = after_level(level, real(survivors + 1));
            bound = particles[survivors].height + rounding;
            sets.keep(particles, survivors);
        }
        sets.mix(bound);

        runner.poll();
    }
    level.is_bound = true;
    estimates.resize(peaks.size(), level);
    return estimates;
}

}  // namespace setsift
