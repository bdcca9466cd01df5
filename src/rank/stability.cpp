#include "rank/stability.hpp"

#include <map>

#include "data/matrix_ops.hpp"
#include "support/random.hpp"

namespace setsift {
namespace {

/// Half of `count`, but at least 3 where that still leaves one out.
std::size_t half_of(std::size_t count) {
    return count <= 2 ? count
                      : std::clamp<std::size_t>((count + 1) / 2, std::min<std::size_t>(3, count - 1), count - 1);
}

/// Small strata, such as pairs, are drawn whole. Otherwise each class of each stratum is halved.
Indices half_sample(const Design& design, Random& random) {
    const SetIndex& strata = design.strata();
    Indices samples;
    if (strata.size() > 2 && design.samples() <= 4 * strata.size()) {
        Indices chosen = first_indices(strata.size());
        random.shuffle(chosen);
        chosen.resize(half_of(chosen.size()));
        for (const std::uint32_t stratum : chosen)
            samples.insert(samples.end(), strata[stratum].begin(), strata[stratum].end());
        return sorted_distinct(std::move(samples));
    }
    for (std::size_t stratum = 0; stratum < strata.size(); ++stratum) {
        std::map<double, Indices> classes;
        for (const std::uint32_t sample : strata[stratum])
            classes[design.variables().outcome == Outcome::continuous ? 0 : design.variables().response[sample]]
                .push_back(sample);
        for (auto& [label, members] : classes) {
            random.shuffle(members);
            std::copy_n(members.begin(), half_of(members.size()), std::back_inserter(samples));
        }
    }
    return sorted_distinct(std::move(samples));
}

/// A half-sample may by chance confound the outcome with a covariate; it is then drawn again.
std::pair<Indices, Design> usable_half_sample(const Design& design, Random& random) {
    for (int attempt = 0;; ++attempt) {
        Indices samples = half_sample(design, random);
        if (samples.size() == design.samples())
            refuse("--stability leaves samples out, and this design has none to spare");
        try {
            Design half(design.variables().subset(samples));
            return {std::move(samples), std::move(half)};
        } catch (const InputError& error) {
            if (attempt == 50)
                refuse("--stability needs the design to hold in half of the samples, but there {}", error.what());
        }
    }
}

}  // namespace

void add_stability(const Study& study, const Design& design, std::span<const MethodRun> methods, std::size_t count,
                   std::uint64_t seed, const Runner& runner, std::span<Scores> scores) {
    std::vector<std::vector<Indices>> ranks(count);  // [half-sample][method][set], from 0
    runner.for_each("half-samples", count, [&](std::size_t draw, std::size_t) {
        Random random(seed, Purpose::subsample, draw);
        const auto [samples, half] = usable_half_sample(design, random);
        const Matrix values = with_columns(study.values, samples);
        const std::optional<Matrix> linear =
            study.linear ? std::optional(with_columns(*study.linear, samples)) : std::nullopt;
        for (const Indices& order :
             rank_sets(values, linear, study.sets.members, half, methods, random.bits64(), runner.serial()))
            ranks[draw].push_back(ascending_order(order));
    });
    for (std::size_t method = 0; method < methods.size(); ++method) {
        std::array<Numbers, 3> columns;
        for (std::size_t set = 0; set < study.sets.size(); ++set) {
            Numbers own;
            for (const auto& draw : ranks) own.push_back(draw[method][set] + 1.0);
            std::ranges::sort(own);
            columns[0].push_back(real(std::ranges::upper_bound(own, 10.0) - own.begin()) / real(count));
            columns[1].push_back(own[count / 20]);
            columns[2].push_back(own[count - 1 - count / 20]);
        }
        scores[method].details.add_column("top10_share", std::move(columns[0]));
        scores[method].details.add_column("rank_low", std::move(columns[1]));
        scores[method].details.add_column("rank_high", std::move(columns[2]));
    }
}

}  // namespace setsift
