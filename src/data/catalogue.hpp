#pragma once
#include "setsift/context.hpp"
#include "setsift/options.hpp"
#include "support/set_index.hpp"

namespace setsift {

/// Gene sets sorted by name, with each distinct member's name stored once.
struct Catalogue {
    struct Entry {
        std::string name;
        std::string collection;
        std::size_t file_position = 0;
    };
    std::vector<Entry> sets;
    std::vector<std::string> genes;
    SetIndex members;  ///< Positions in `genes`.
};

/// `measured` tells whether the sets' descriptions are in truth their first members.
Catalogue make_catalogue(const GeneSets& sets, std::span<const std::string> measured, Log& log);

/// The sets that pass the size limits, in the catalogue's order.
struct MatchedSets {
    std::vector<Catalogue::Entry> sets;
    SetIndex members;  ///< Rising positions among the measured genes.

    double measured_share = 0;  ///< Of all genes in the catalogue.

    std::size_t size() const { return sets.size(); }
};

/// Refuses a call that has no sets to work on.
void require_sets(const GeneSets& sets);

/// Reports how much of the sets was measured, and refuses if no set is left.
MatchedSets match_sets(const Catalogue& catalogue, std::span<const std::string> genes, const SetLimits& limits,
                       Log& log);

}  // namespace setsift
