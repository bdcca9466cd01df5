#include "permutation/tail.hpp"

#include "permutation/labellings.hpp"
#include "stats/distributions.hpp"
#include "support/random.hpp"

namespace setsift {
namespace {

constexpr double deepest_chance = 1e-13;
constexpr std::size_t steps_per_level = 8;

float extremeness(const Null& null, std::size_t set, float statistic) {
    return null.looks_up(set) ? statistic : -statistic;
}

/// Exchanges the design's rows between two samples of a stratum. Every pair of unlike rows is equally likely, and
/// their number never changes, so the move is symmetric.
class Swapper {
public:
    explicit Swapper(const Design& design) : design_(design), stratum_of_(design.strata().inverted(design.samples())) {}

    void swap(Indices& rows, Random& random) const {
        const Numbers& response = design_.variables().response;
        while (true) {
            const std::uint32_t one = random.below(rows.size());
            const Members stratum = design_.strata()[stratum_of_[one][0]];
            const std::uint32_t other = stratum[random.below(stratum.size())];
            if (response[rows[one]] != response[rows[other]] || !design_.nuisance().empty())
                return std::swap(rows[one], rows[other]);
        }
    }

private:
    const Design& design_;
    SetIndex stratum_of_;
};

struct Particle {
    Indices rows;
    float level;
};

}  // namespace

TailFit::TailFit(const PermutedStatistic& statistic, const Design& design, const Null& null)
    : statistic_(statistic),
      null_(null),
      df_(real(design.residual_df())),
      least_chance_(std::max(least_p, 1 / count_labellings(design))) {
    const std::size_t ranks =
        null.extremes.empty() ? 0 : std::ranges::max_element(null.extremes, {}, &std::vector<Null::Draw>::size)->size();
    for (std::size_t rank = 0; rank < ranks; ++rank) {
        const double t = student_upper_quantile((real(rank) + 0.5) / real(null.draws) / sides(), df_);
        expected_.push_back(statistic.growth(t / std::sqrt(t * t + df_)));
    }
}

double TailFit::chance(std::size_t set) const {
    constexpr std::size_t anchors = 24;
    const std::vector<Null::Draw>& draws = null_.extremes[set];
    // Gaps between order statistics are near independent exponentials, so their scaled mean is the slope.
    double slope = 0;
    double height = 0;
    for (std::size_t i = 0; i + 1 < draws.size(); ++i)
        slope += (draws[i].first - draws[i + 1].first) / (expected_[i] - expected_[i + 1]) / real(draws.size() - 1);
    for (std::size_t i = 0; i < anchors; ++i) height += (draws[i].first - slope * expected_[i]) / anchors;
    const double observed = extremeness(null_, set, null_.observed[set]);
    double low = 0;
    double high = 1 - 1e-15;
    for (int step = 0; step < 50; ++step) {
        const double r = (low + high) / 2;
        (height + slope * statistic_.growth(r) < observed ? low : high) = r;
    }
    return std::max(least_chance_, sides() * student_upper(low * std::sqrt(df_ / (1 - low * low)), df_));
}

std::optional<double> chance_by_splitting(const Problem& problem, const PermutedStatistic& statistic, Members members,
                                          const Null& null, std::size_t set, std::uint64_t seed, Scorer& scorer,
                                          const Runner& runner) {
    SetIndex one_set;
    one_set.add(members);
    const Indices genes(members.begin(), members.end());
    const Projector projector(problem, genes, statistic.needs(), runner);
    const Swapper swapper(problem.design());
    Random random(seed, Purpose::splitting, std::uint64_t{members.front()} << 32 | members.back());

    const Labellings labellings(problem.design(), null.draws, seed);
    std::vector<Particle> particles(batch_size);
    for (std::size_t i = 0; i < batch_size; ++i) {
        labellings.arrangement(null.extremes[set][i].second, particles[i].rows);
        particles[i].level = null.extremes[set][i].first;
    }
    float bound = particles.back().level;
    double chance = real(batch_size) / real(null.draws);
    const float observed = extremeness(null, set, null.observed[set]);
    const float target = observed - kernels::tie_tolerance * std::abs(observed);
    const auto reaching = [&](float level) {
        return static_cast<std::size_t>(
            std::ranges::count_if(particles, [&](const Particle& own) { return own.level >= level; }));
    };

    std::size_t swaps = 1;
    for (int level = 0; level < 80 && chance > deepest_chance; ++level) {
        std::ranges::stable_sort(particles, std::greater(), &Particle::level);
        const float middle = particles[batch_size / 2 - 1].level;
        if (middle >= target)
            return std::max(chance * real(reaching(target)) / batch_size, 1 / count_labellings(problem.design()));
        const float next = reaching(middle) < batch_size ? middle : std::nextafter(middle, HUGE_VALF);
        if (const std::size_t survivors = reaching(next); survivors > 0) {
            bound = next;
            chance *= real(survivors) / batch_size;
            for (std::size_t i = survivors; i < batch_size; ++i) particles[i] = particles[i % survivors];
        }
        for (std::size_t step = 0; step < steps_per_level; ++step) {
            for (std::size_t i = 0; i < batch_size; ++i) {
                Indices& rows = scorer.arrangements()[i] = particles[i].rows;
                for (std::size_t swap = 0; swap < swaps; ++swap) swapper.swap(rows, random);
            }
            scorer.load(projector, statistic.needs());
            const auto statistics = scorer.score(statistic, {one_set, genes}, batch_size);
            std::size_t accepted = 0;
            for (std::size_t i = 0; i < batch_size; ++i) {
                const float value = extremeness(null, set, statistics[i / Lanes::count][i % Lanes::count]);
                if (value < bound) continue;
                particles[i].rows.swap(scorer.arrangements()[i]);
                particles[i].level = value;
                ++accepted;
            }
            // Steers towards a third accepted.
            if (5 * accepted > 2 * batch_size) swaps = std::min(swaps + swaps / 2 + 1, problem.samples());
            if (4 * accepted < batch_size) swaps = std::max<std::size_t>(1, 2 * swaps / 3);
        }
    }
    return std::nullopt;
}

}  // namespace setsift
