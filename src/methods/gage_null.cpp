#include "methods/gage_null.hpp"

#include <cmath>

#include "stats/split_moments.hpp"
#include "support/memory.hpp"

namespace setsift {
namespace {

using Stratum = PairScorer::Stratum;

std::size_t smaller_class(const Stratum& stratum) {
    return std::min(stratum.cases, stratum.size - stratum.cases);
}
bool cases_are_fewer(const Stratum& stratum) {
    return stratum.cases == smaller_class(stratum);
}
std::size_t even(std::size_t count) {
    return count + count % 2;
}

using LaneSums = std::array<SplitSums, Lanes::count>;
using LaneNumbers = std::array<double, Lanes::count>;

/// Adds each pair's score, or its magnitude, to the rows of both its samples.
void add_rows(std::span<const Lanes> pairs, bool magnitude, std::span<Lanes> rows) {
    for (std::size_t i = 0; !pairs.empty() && i < rows.size(); ++i) {
        Lanes own{};
        for (std::size_t k = 0; k < i; ++k) {
            const Lanes pair = pairs[triangle(i) + k];
            for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                const float value = magnitude ? std::abs(pair[lane]) : pair[lane];
                own[lane] += value;
                rows[k][lane] += value;
            }
        }
        std::ranges::transform(rows[i].values, own.values, rows[i].data(), std::plus());
    }
}

/// The one sum that is cubic in the samples. Past 512 they are dealt into groups of at most that many, and the
/// triangles inside the groups stand for all.
LaneNumbers sum_triangles(std::span<const Lanes> pairs, std::size_t samples) {
    const auto triples = [](std::size_t count) { return real(count) * real(count - 1) * real(count - 2); };
    const std::size_t groups = pieces_of(samples, 512);
    LaneNumbers total{};
    double seen = 0;
    std::vector<Lanes> inside;
    for (std::size_t group = 0; group < groups; ++group) {
        inside.clear();
        for (std::size_t i = group; i < samples; i += groups) {
            for (std::size_t k = group; k <= i; k += groups) inside.push_back(pairs[triangle(i) + k]);
        }
        const std::size_t size = pieces_of(samples - group, groups);
        inside.resize(triangle(even(size)));
        LaneNumbers own{};
        kernels::sum_triangles(inside, even(size), own);
        add_scaled(total, 1, own);
        seen += triples(size);
    }
    for (double& own : total) own *= triples(samples) / seen;
    return total;
}

/// Writes z_ik as mean + e_i + e_k + A_ik, with e and the rows of A summing to 0, and leaves -2 A in `pairs`. For k
/// chosen of n, the sum over split pairs is then a constant plus (n - 2k) sum e_i y_i - 2 sum A_ik y_i y_k.
/// Adds that variable part, for the observed labels, to `observed`.
LaneSums decompose(const Stratum& stratum, std::span<const Lanes> row_sums, std::span<Lanes> pairs,
                   LaneNumbers& observed) {
    const double n = real(stratum.size);
    LaneSums sums{};
    LaneNumbers total{};
    for (const Lanes& row : row_sums) std::ranges::transform(total, row.values, total.begin(), std::plus());
    std::vector<LaneNumbers> effects(stratum.size);
    const double weight = n - 2 * real(stratum.cases);
    for (std::size_t i = 0; i < stratum.size; ++i) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            effects[i][lane] = (row_sums[i][lane] - total[lane] / n) / (n - 2);
            const double b = weight * effects[i][lane];
            sums[lane].b2 += b * b;
            sums[lane].b3 += b * b * b;
            observed[lane] += i < stratum.cases ? b : 0;
        }
        LaneNumbers a1{};
        LaneNumbers a2{};
        LaneNumbers a3{};
        LaneNumbers ae{};
        LaneNumbers aae{};
        for (std::size_t k = 0; k < i; ++k) {
            Lanes& pair = pairs[triangle(i) + k];
            for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
                const double a =
                    -2 * (pair[lane] - total[lane] * (1 / (n * (n - 1))) - effects[i][lane] - effects[k][lane]);
                pair[lane] = static_cast<float>(a);
                a1[lane] += a;
                a2[lane] += a * a;
                a3[lane] += a * a * a;
                ae[lane] += a * effects[k][lane];
                aae[lane] += a * a * effects[k][lane];
            }
        }
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            observed[lane] += i < stratum.cases ? a1[lane] : 0;
            sums[lane].a2 += a2[lane];
            sums[lane].a3 += a3[lane];
            sums[lane].bab += weight * weight * effects[i][lane] * ae[lane];
            sums[lane].baa += weight * (effects[i][lane] * a2[lane] + aae[lane]);
        }
    }
    const LaneNumbers triangles = sum_triangles(pairs, stratum.size);
    for (std::size_t lane = 0; lane < Lanes::count; ++lane) sums[lane].triangles = triangles[lane];
    return sums;
}

}  // namespace

bool too_large_to_permute(const PairScorer& scorer, GageDirection direction) {
    constexpr std::size_t most_pairs = triangle(63);  // Those inside a class of 64.
    std::size_t pairs = 0;
    for (const Stratum& stratum : scorer.strata()) pairs += triangle(smaller_class(stratum) - 1);
    return direction == GageDirection::both && pairs > most_pairs;
}

PairTile::Draws::Draws(const PairScorer& scorer, const Design& design, std::size_t permutations, std::uint64_t seed)
    : by_stratum(scorer.strata().size()) {
    const Labellings labellings(design, permutations, seed);
    count = labellings.size();
    enumerated = labellings.enumerated();
    Indices rows = first_indices(design.samples());
    for (std::size_t slot = 0; slot < (1 + pieces_of(count, batch_size)) * batch_size; ++slot) {
        if (slot >= batch_size) labellings.arrangement(std::min(slot - batch_size, count - 1), rows);
        for (std::size_t s = 0; s < by_stratum.size(); ++s) {
            const Stratum& stratum = scorer.strata()[s];
            for (std::uint32_t i = 0; i < stratum.size; ++i) {
                const bool is_case = design.variables().response[rows[scorer.samples()[stratum.first + i]]] == 1;
                if (is_case == cases_are_fewer(stratum)) by_stratum[s].push_back(i);
            }
        }
    }
}

PairTile::PairTile(const PairScorer& scorer, GageDirection direction) : scorer_(scorer), direction_(direction) {
    for (const Stratum& stratum : scorer.strata()) parts_.push_back({stratum});
}

void PairTile::clear() {
    for (Part& part : parts_) {
        const std::size_t pairs = direction_ == GageDirection::both ? triangle(even(part.stratum.size)) : 0;
        reserve_large(part.pairs, pairs);
        part.pairs.assign(pairs, {});
        part.signed_sums.fill(Numbers(pairs == 0 ? part.stratum.size : 0));
        part.row_sums.assign(part.stratum.size, {});
    }
}

void PairTile::add(std::size_t lane, const PairScorer::Scores& scores) {
    for (std::size_t j = 0; j < scores.pairs.size(); ++j) {
        const auto [stratum, i, first, count] = scores.pairs[j];
        Part& part = parts_[stratum];
        if (direction_ == GageDirection::both) {
            Lanes* row = &part.pairs[triangle(i) + first];
            for (std::size_t at = 0; at < count; ++at) row[at][lane] = static_cast<float>(scores.z[j][at]);
            continue;
        }
        const double sign = (direction_ == GageDirection::up) == cases_are_fewer(part.stratum) ? 1 : -1;
        for (std::size_t at = 0; at < count; ++at) {
            part.signed_sums[lane][first + at] += sign * scores.z[j][at];
            part.signed_sums[lane][i] -= sign * scores.z[j][at];
        }
    }
}

/// Scales each lane so that no sum can pass 2^22, and rounds. Sums are then exact, and equal labellings tie.
void PairTile::round_to_whole_numbers() {
    LaneNumbers bound{};
    for (Part& part : parts_) {
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            for (std::size_t i = 0; i < part.signed_sums[lane].size(); ++i)
                part.row_sums[i][lane] = static_cast<float>(part.signed_sums[lane][i]);
        }
        std::vector<Lanes> magnitudes = part.row_sums;
        add_rows(part.pairs, true, magnitudes);
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            float largest = 0;
            for (const Lanes& row : magnitudes) largest = std::max(largest, std::abs(row[lane]));
            bound[lane] += real(smaller_class(part.stratum)) * largest;
        }
    }
    Lanes scale{};
    for (std::size_t lane = 0; lane < Lanes::count; ++lane)
        scale[lane] = bound[lane] > 1e-20 ? static_cast<float>(0x1p22 / bound[lane]) : 0;
    for (Part& part : parts_) {
        for (Lanes& values : part.pairs.empty() ? part.row_sums : part.pairs) {
            for (std::size_t lane = 0; lane < Lanes::count; ++lane)
                values[lane] = (values[lane] * scale[lane] + 0x1.8p23F) - 0x1.8p23F;
        }
        add_rows(part.pairs, false, part.row_sums);
    }
}

void PairTile::permute(const Draws& draws, std::size_t first_set, Null& null, const Runner& runner) {
    round_to_whole_numbers();
    const std::size_t sets = std::min(Lanes::count, null.tallies.size() - first_set);
    const auto observed = std::span(null.observed).subspan(first_set, sets);
    std::vector<Lanes> by_labelling;
    std::vector<Lanes> by_set(panels_per_batch * sets);
    std::vector<Tally> tallies(sets);
    for (std::size_t batch = 0; batch <= pieces_of(draws.count, batch_size); ++batch) {
        by_labelling.assign(batch_size, {});
        for (std::size_t s = 0; s < parts_.size(); ++s) {
            const std::size_t length = batch_size * smaller_class(parts_[s].stratum);
            kernels::add_split_pairs(parts_[s].pairs, parts_[s].row_sums,
                                     Members(draws.by_stratum[s]).subspan(batch * length, length), by_labelling);
        }
        if (batch == 0) {
            std::copy_n(by_labelling[0].data(), sets, observed.begin());
            continue;
        }
        for (std::size_t i = 0; i < batch_size; ++i) {
            for (std::size_t set = 0; set < sets; ++set)
                by_set[i / Lanes::count * sets + set][i % Lanes::count] = by_labelling[i][set];
        }
        kernels::tally(by_set, std::min(batch_size, draws.count - (batch - 1) * batch_size), observed, tallies);
        for (std::size_t set = 0; set < sets; ++set) null.tallies[first_set + set] += tallies[set];
        if (batch % 256 == 0) runner.poll();
    }
}

std::array<PairTile::Standardised, Lanes::count> PairTile::standardise() {
    LaneNumbers observed{};
    std::array<Cumulants, Lanes::count> totals{};  // Strata are independent, so their cumulants add.
    for (Part& part : parts_) {
        if (part.stratum.size == 2) continue;
        add_rows(part.pairs, false, part.row_sums);
        const LaneSums sums = decompose(part.stratum, part.row_sums, part.pairs, observed);
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            const Cumulants own = split_cumulants(sums[lane], part.stratum.cases, part.stratum.size);
            totals[lane].variance += own.variance;
            totals[lane].third += own.third;
        }
    }
    std::array<Standardised, Lanes::count> result{};
    for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
        const double deviation = std::sqrt(totals[lane].variance);
        result[lane] = deviation > 1e-6
                           ? Standardised{observed[lane] / deviation, totals[lane].third / std::pow(deviation, 3)}
                           : Standardised{-40, 0};
    }
    return result;
}

}  // namespace setsift
