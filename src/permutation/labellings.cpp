#include "permutation/labellings.hpp"

#include <cmath>
#include <map>

#include "support/random.hpp"

namespace setsift {
namespace {

std::vector<Indices> kinds_in(const Variables& variables, Members stratum) {
    std::map<Numbers, Indices> by_row;
    for (const std::uint32_t sample : stratum) {
        Numbers row{variables.response[sample]};
        for (const auto& covariate : variables.covariates) row.push_back(covariate.values[sample]);
        by_row[row].push_back(sample);
    }
    std::vector<Indices> kinds;
    kinds.reserve(by_row.size());
    for (auto& entry : by_row) kinds.push_back(std::move(entry.second));
    return kinds;
}

/// The multinomial coefficient. Each partial product is a whole number, so small results are exact.
double arrangements(const std::vector<Indices>& kinds) {
    double count = 1;
    std::size_t placed = 0;
    for (const Indices& kind : kinds) {
        for (std::size_t i = 1; i <= kind.size(); ++i) count = count * real(++placed) / real(i);
    }
    return count;
}

}  // namespace

double count_labellings(const Design& design) {
    double count = 1;
    for (std::size_t stratum = 0; stratum < design.strata().size(); ++stratum) {
        count *= arrangements(kinds_in(design.variables(), design.strata()[stratum]));
    }
    return count;
}

Labellings::Labellings(const Design& design, std::size_t wanted, std::uint64_t seed)
    : strata_(design.strata()),
      samples_(design.samples()),
      seed_(seed),
      enumerated_(count_labellings(design) <= real(wanted)),
      size_(enumerated_ ? static_cast<std::size_t>(count_labellings(design)) : wanted) {
    for (std::size_t stratum = 0; enumerated_ && stratum < strata_.size(); ++stratum)
        kinds_.push_back(kinds_in(design.variables(), strata_[stratum]));
}

void Labellings::arrangement(std::size_t index, Indices& rows) const {
    rows.resize(samples_);
    if (enumerated_) return unrank(index, rows);
    Random random(seed_, Purpose::labelling, index);
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
        // Fisher-Yates, inside out.
        const Members members = strata_[stratum];
        for (std::size_t i = 0; i < members.size(); ++i) {
            const std::uint32_t place = members[random.below(i + 1)];
            rows[members[i]] = rows[place];
            rows[place] = members[i];
        }
    }
}

void Labellings::batch(std::size_t number, std::span<Indices> arrangements) const {
    for (std::size_t i = 0; i < arrangements.size(); ++i)
        arrangement(std::min(number * arrangements.size() + i, size_ - 1), arrangements[i]);
}

/// The index is a mixed-radix number with a digit for each stratum, and each digit ranks a multiset's permutations.
void Labellings::unrank(std::uint64_t index, Indices& rows) const {
    for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
        const std::vector<Indices>& kinds = kinds_[stratum];
        auto count = static_cast<std::uint64_t>(arrangements(kinds));
        std::uint64_t rank = index % count;
        index /= count;
        Indices used(kinds.size());
        std::size_t left = strata_[stratum].size();
        for (const std::uint32_t sample : strata_[stratum]) {
            for (std::size_t kind = 0;; ++kind) {
                const std::uint64_t starting_so = count * (kinds[kind].size() - used[kind]) / left;
                if (rank < starting_so) {
                    rows[sample] = kinds[kind][used[kind]++];
                    count = starting_so;
                    break;
                }
                rank -= starting_so;
            }
            --left;
        }
    }
}

}  // namespace setsift
