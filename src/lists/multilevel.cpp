#include "lists/multilevel.hpp"

#include <cmath>

#include "kernels/sort.hpp"
#include "stats/distributions.hpp"

// Adaptive multilevel splitting, as fgsea uses it (Korotkevich et al. 2021): of a population of random sets, the half
// with the lower peaks is replaced by copies of the rest, and all are then mixed above the new bound. Each level halves
// the probability.
//
// The mixing differs. A witness t is drawn among the C(S) positions at which set S is above the bound. Swaps that keep
// it above the bound at t cost O(1) each, and are reversible. A block of them is accepted with probability
// min(1, C(S) / C(S')), which makes the chain uniform over all sets whose peak is above the bound.
namespace setsift {
namespace {

constexpr std::size_t population = 161;
/// Of swaps, for each level. With this many, the spread over seeds is what the error formula says.
constexpr int blocks = 4;
constexpr double deepest_log_p = -800;
constexpr int most_idle_levels = 20;
constexpr double rounding = 1e-12;

/// Steele, Lea and Flood's SplitMix64. Philox would be most of a swap's cost.
std::uint64_t next_bits(std::uint64_t& state) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

struct Particle {
    Indices positions;  ///< Rising.
    double peak = 0;
    double trough = 0;
};

class Sampler {
public:
    Sampler(NumberSpan steps, std::size_t size, Random random)
        : steps_(steps),
          size_(size),
          misses_(real(std::max<std::size_t>(steps.size() - size, 1))),
          random_(random),
          taken_(steps.size()) {}

    std::vector<Particle> uniform_population() {
        Indices genes = first_indices(steps_.size());
        std::vector<Particle> particles(population);
        for (Particle& particle : particles) {
            random_.shuffle_front(genes, size_);
            particle.positions.assign(genes.data(), genes.data() + size_);
            kernels::sort_indices(particle.positions);
            measure(particle, 0, above_);
        }
        return particles;
    }

    void mix(Particle& particle, double bound) {
        measure(particle, bound, above_);
        for (int block = 0; block < blocks; ++block) {
            trial_.positions = particle.positions;
            swap_members(trial_.positions, draw_witness(particle), bound);
            kernels::sort_indices(trial_.positions);
            measure(trial_, bound, trial_above_);
            if (trial_above_.back() == 0 || random_.below(trial_above_.back()) >= above_.back()) continue;
            std::swap(particle, trial_);
            std::swap(above_, trial_above_);
        }
    }

    Random& random() { return random_; }

private:
    // The two loops below are not inlined, because their sums would then be kept on the stack.

    /// Sets the extremes, and for each member the running count of positions above the bound.
    [[gnu::noinline]] void measure(Particle& particle, double bound, Indices& above) const {
        const Indices& positions = particle.positions;
        const double total = sum_over(positions, steps_);
        const double scale = total > 0 ? misses_ / total : 0;  // Heights are in misses.
        above.resize(size_);
        double hits = 0;
        double peak = 0;
        double trough = 0;
        std::int32_t count = 0;
        for (std::uint32_t i = 0; i < size_; ++i) {
            const double missed = positions[i] - i;
            trough = std::min(trough, hits * scale - missed);
            hits += steps_[positions[i]];
            const double height = hits * scale - missed;
            peak = std::max(peak, height);
            const auto gap =
                static_cast<std::int32_t>((i + 1 < size_ ? positions[i + 1] : steps_.size()) - positions[i]);
            count += std::clamp(static_cast<std::int32_t>(height - bound * misses_ + 1), 0, gap);
            above[i] = static_cast<std::uint32_t>(count);
        }
        particle.peak = peak / misses_;
        particle.trough = trough / misses_;
    }

    std::uint32_t draw_witness(const Particle& particle) {
        const std::uint32_t which = random_.below(std::max(above_.back(), 1U));
        const auto member =
            std::min(size_ - 1, static_cast<std::size_t>(std::ranges::upper_bound(above_, which) - above_.begin()));
        return particle.positions[member] + which - (member > 0 ? above_[member - 1] : 0);
    }

    /// Three swaps in four stay on the member's side of the witness, where they are often accepted. All are symmetric.
    [[gnu::noinline]] void swap_members(Indices& positions, std::uint32_t witness, double bound) {
        const std::uint32_t head = witness + 1;
        const auto genes = static_cast<std::uint32_t>(steps_.size());
        std::uint64_t state = random_.bits64();
        const auto ahead = static_cast<std::size_t>(std::ranges::lower_bound(positions, head) - positions.begin());
        double hits = sum_over(Members(positions).first(ahead), steps_);
        double total = hits + sum_over(Members(positions).subspan(ahead), steps_);
        double needed =
            bound * misses_ + real(head - ahead);  // The bound plus the misses up to the witness, in misses.
        for (const std::uint32_t position : positions) taken_[position] = 1;
        for (std::size_t swap = 0; swap < size_ / 2 + 16; ++swap) {
            const std::uint64_t bits = next_bits(state);
            std::uint32_t& member = positions[((bits & 0xffffffff) * size_) >> 32];
            const bool was_ahead = member < head;
            const bool anywhere = (bits & 3) == 0;
            const std::uint32_t first = head * static_cast<std::uint32_t>(!anywhere && !was_ahead);
            const std::uint32_t last = genes - (genes - head) * static_cast<std::uint32_t>(!anywhere && was_ahead);
            const auto other = first + static_cast<std::uint32_t>(((bits >> 32) * (last - first)) >> 32);
            const bool is_ahead = other < head;
            const double hit_change = steps_[other] * real(is_ahead) - steps_[member] * real(was_ahead);
            const double total_change = steps_[other] - steps_[member];
            const double need_change = real(was_ahead) - real(is_ahead);
            // No branch: acceptance is a coin flip to the processor.
            const auto accepted = static_cast<std::uint32_t>((hits + hit_change) * misses_ >
                                                             (needed + need_change) * (total + total_change)) &
                                  (taken_[other] ^ 1U);
            hits += hit_change * accepted;
            total += total_change * accepted;
            needed += need_change * accepted;
            taken_[other] |= accepted;  // No address waits for the verdict, so the next swap can start.
            taken_[member] = accepted ^ 1U;
            member += (other - member) * accepted;
        }
        for (const std::uint32_t position : positions) taken_[position] = 0;
    }

    NumberSpan steps_;
    std::size_t size_;
    double misses_;
    Random random_;
    std::vector<std::uint16_t> taken_;
    Indices above_;
    Indices trial_above_;
    Particle trial_;
};

/// The survivors of a level: the upper half with its ties, or else whatever is above the lowest. `particles` fall.
std::size_t count_survivors(const std::vector<Particle>& particles) {
    const auto above = [&](double level) {
        return static_cast<std::size_t>(
            std::ranges::count_if(particles, [&](const Particle& particle) { return particle.peak > level; }));
    };
    const double middle = particles[population / 2].peak;
    return above(middle - 2 * rounding) < population ? above(middle - 2 * rounding) : above(middle + 2 * rounding);
}

/// The log of a share whose law is that of the order statistic after `count` others.
TailEstimate after_level(TailEstimate before, double count) {
    return {before.log_p + digamma(count) - digamma(population + 1),
            before.variance + trigamma(count) - trigamma(population + 1)};
}

}  // namespace

std::vector<TailEstimate> multilevel_tail(NumberSpan steps, std::size_t size, NumberSpan peaks, bool two_sided,
                                          Random random, const Runner& runner) {
    Sampler sampler(steps, size, random);
    std::vector<Particle> particles = sampler.uniform_population();
    std::vector<TailEstimate> estimates;
    TailEstimate level;
    double bound = 0;
    for (int idle = 0; idle < most_idle_levels && level.log_p > deepest_log_p;) {
        std::ranges::stable_sort(particles, std::greater(), &Particle::peak);
        const std::size_t survivors = count_survivors(particles);
        for (; estimates.size() < peaks.size() &&
               peaks[estimates.size()] <= particles[std::max<std::size_t>(survivors, 1) - 1].peak + rounding;) {
            const auto reaches = [&](const Particle& own) {
                return own.peak + rounding >= peaks[estimates.size()] && (!two_sided || own.peak + own.trough > 0);
            };
            estimates.push_back(after_level(level, real(std::ranges::count_if(particles, reaches)) + 1));
        }
        if (estimates.size() == peaks.size()) break;
        idle = survivors == 0 ? idle + 1 : 0;
        if (survivors > 0) {
            level = after_level(level, real(survivors + 1));
            bound = particles[survivors].peak + rounding;
            // Each survivor is copied as evenly as possible.
            std::span alive = std::span(particles).first(survivors);
            sampler.random().shuffle(alive);
            for (std::size_t i = survivors; i < population; ++i) particles[i] = particles[i % survivors];
        }
        for (Particle& particle : particles) sampler.mix(particle, bound);
        runner.poll();
    }
    level.is_bound = true;
    estimates.resize(peaks.size(), level);
    return estimates;
}

}  // namespace setsift
