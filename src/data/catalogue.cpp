#include "data/catalogue.hpp"

#include <map>
#include <set>

#include "data/id_forms.hpp"
#include "support/name_index.hpp"
#include "support/text.hpp"

namespace setsift {
namespace {

/// Hand-made files often lack the description field.
std::set<std::string_view> collections_without_descriptions(const GeneSets& sets, std::span<const std::string> measured,
                                                            Log& log) {
    if (std::ranges::all_of(sets, is_missing, &GeneSet::description)) return {};
    const NameIndex genes(measured);
    std::map<std::string_view, std::ptrdiff_t> votes;
    for (const GeneSet& set : sets) {
        const bool names_gene = genes.contains(set.description) && set.description != set.name &&
                                !all_digits(set.description) && !is_missing(set.description);
        votes[set.collection] += names_gene ? 2 : -1;
    }
    std::set<std::string_view> collections;
    for (const auto& [collection, vote] : votes) {
        if (vote <= 0) continue;
        collections.insert(collection);
        warn(log, "{}: the descriptions of the sets are names of measured genes, so they were read as members",
             collection);
    }
    return collections;
}

std::string describe_mismatch(const Catalogue& catalogue, std::span<const std::string> genes) {
    const NameIndex measured(genes);
    const NameIndex wanted(catalogue.genes);
    std::vector<std::string> only_measured;
    std::vector<std::string> only_wanted;
    std::ranges::copy_if(genes, std::back_inserter(only_measured),
                         [&](const auto& gene) { return !wanted.contains(gene); });
    std::ranges::copy_if(catalogue.genes, std::back_inserter(only_wanted),
                         [&](const auto& gene) { return !measured.contains(gene); });
    std::ranges::sort(only_wanted);
    return fmt::format("Unmatched in the data: {}; in the sets: {}. {}", examples(only_measured, 3),
                       examples(only_wanted, 3), likely_cause(only_measured, only_wanted));
}

}  // namespace

Catalogue make_catalogue(const GeneSets& sets, std::span<const std::string> measured, Log& log) {
    const auto described_by_member = collections_without_descriptions(sets, measured, log);
    Catalogue catalogue;
    NameIndex genes;
    Indices members;
    for (const std::uint32_t position :
         order_by(sets.size(), [&](std::size_t i) { return std::tie(sets[i].name, sets[i].collection); })) {
        const GeneSet& set = sets[position];
        members.clear();
        if (!set.description.empty() && described_by_member.contains(set.collection))
            members.push_back(genes.add(set.description));
        for (const std::string& gene : set.genes) members.push_back(genes.add(gene));
        if (catalogue.sets.empty() || catalogue.sets.back().name != set.name ||
            catalogue.sets.back().collection != set.collection) {
            catalogue.sets.push_back({set.name, set.collection, position});
            catalogue.members.add(members);
            continue;
        }
        const Members earlier = catalogue.members[catalogue.sets.size() - 1];
        if (sorted_distinct(members) != sorted_distinct(Indices(earlier.begin(), earlier.end()))) {
            refuse("{}: two different sets are called {}; rename one",
                   set.collection.empty() ? "the gene sets" : set.collection, quote(set.name));
        }
        log.skipped.push_back({"set", set.name, "an exact repeat, tested once"});
    }
    catalogue.genes.assign(genes.names().begin(), genes.names().end());
    return catalogue;
}

void require_sets(const GeneSets& sets) {
    if (sets.empty()) refuse("--sets is required: give a file, or hallmark or reactome");
}

MatchedSets match_sets(const Catalogue& catalogue, std::span<const std::string> genes, const SetLimits& limits,
                       Log& log) {
    if (limits.min_size > limits.max_size)
        refuse("--min-size is {}, above --max-size {}", limits.min_size, limits.max_size);

    const NameIndex measured(genes);
    std::vector<std::optional<std::uint32_t>> positions;
    for (const std::string& gene : catalogue.genes) positions.push_back(measured.find(gene));
    SetIndex found;
    Indices members;
    for (std::size_t set = 0; set < catalogue.sets.size(); ++set) {
        members.clear();
        for (const std::uint32_t member : catalogue.members[set]) {
            if (positions[member]) members.push_back(*positions[member]);
        }
        found.add(members);
    }
    found = found.positions_in(first_indices(genes.size()));

    MatchedSets matched;
    std::size_t largest = 0;
    for (std::size_t set = 0; set < found.size(); ++set) {
        members.clear();
        std::ranges::unique_copy(found[set], std::back_inserter(members));
        largest = std::max(largest, members.size());
        if (members.size() >= limits.min_size && members.size() <= limits.max_size) {
            matched.sets.push_back(catalogue.sets[set]);
            matched.members.add(members);
            continue;
        }
        const bool small = members.size() < limits.min_size;
        log.skipped.push_back(
            {"set", catalogue.sets[set].name,
             fmt::format("{}, {} {}", count_of(members.size(), "measured member"),
                         small ? "below --min-size" : "above --max-size", small ? limits.min_size : limits.max_size)});
    }

    const auto hits =
        positions.size() - static_cast<std::size_t>(std::count(positions.begin(), positions.end(), std::nullopt));
    matched.measured_share =
        static_cast<double>(hits) / static_cast<double>(std::max<std::size_t>(positions.size(), 1));
    const auto percent = static_cast<int>(100 * matched.measured_share);
    const std::string coverage =
        fmt::format("{} of the {} genes in the sets ({}%) were measured", hits, positions.size(), percent);
    const bool poor = percent < 25;
    if (matched.sets.empty()) {
        refuse("no set has {} to {} measured members (the largest has {}); {}. {}", limits.min_size, limits.max_size,
               largest, coverage, poor ? describe_mismatch(catalogue, genes) : "Change --min-size or --max-size");
    }
    if (poor) warn(log, "only {}. {}", coverage, describe_mismatch(catalogue, genes));
    note(log, "{}; {} of {} sets have {} to {} measured members", coverage, matched.size(), catalogue.sets.size(),
         limits.min_size, limits.max_size);
    return matched;
}

}  // namespace setsift
