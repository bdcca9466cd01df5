#include "rank/results.hpp"

#include <cmath>

#include "kernels/sort.hpp"
#include "rank/ranking.hpp"

namespace setsift {
namespace {

Direction direction_of(Members members, NumberSpan evidence, NumberSpan effects) {
    double up = 0;
    double down = 0;
    for (const std::uint32_t gene : effects.empty() ? Members() : members) {
        up += effects[gene] > 0 ? evidence[gene] : 0;
        down += effects[gene] < 0 ? evidence[gene] : 0;
    }
    const double most = 0.75 * sum_over(members, evidence);
    return up > 0 && up >= most ? Direction::up : down > 0 && down >= most ? Direction::down : Direction::mixed;
}

/// Down the ranking, a significant set joins the representative that holds most of its driver genes, if that is at
/// least half of them. Otherwise it starts a group.
class RedundancyGroups {
public:
    explicit RedundancyGroups(std::size_t genes) : groups_of_gene_(genes) {}

    const std::string& join(const std::string& set, const Indices& drivers) {
        shared_.assign(representatives_.size(), 0);
        for (const std::uint32_t gene : drivers) {
            for (const std::uint32_t group : groups_of_gene_[gene]) ++shared_[group];
        }
        const auto best = std::ranges::max_element(shared_);
        if (best != shared_.end() && *best > 0 && 2 * std::size_t{*best} >= drivers.size())
            return representatives_[static_cast<std::size_t>(best - shared_.begin())];
        for (const std::uint32_t gene : drivers)
            groups_of_gene_[gene].push_back(static_cast<std::uint32_t>(representatives_.size()));
        return representatives_.emplace_back(set);
    }

private:
    std::vector<Indices> groups_of_gene_;
    std::vector<std::string> representatives_;
    Indices shared_;
};

/// A method's own column, with missing values in the rows of the methods that lack it.
Table::Values merged_column(std::span<const MethodResult> methods, const Table::Column& like) {
    const auto merge = [&]<class Values>(Values merged, const auto& missing, auto read) -> Table::Values {
        for (const MethodResult& method : methods) {
            const Values own =
                method.details.has(like.name) ? read(method.details) : Values(method.sets.size(), missing);
            merged.insert(merged.end(), own.begin(), own.end());
        }
        return merged;
    };
    if (std::holds_alternative<Table::Texts>(like.values))
        return merge(Table::Texts(), "", [&](const Table& table) { return table.texts(like.name); });
    return merge(Table::Numbers(), std::nan(""), [&](const Table& table) { return table.numbers(like.name); });
}

}  // namespace

MethodResult describe_scores(std::string method, const Scores& scores, const MatchedSets& sets,
                             const GeneFacts& genes) {
    MethodResult result{
        .method = std::move(method),
        .permutations =
            scores.draws > 0 ? static_cast<std::size_t>(std::ranges::min(scores.details.numbers("permutations"))) : 0,
        .enumerated = scores.enumerated};
    const Numbers fdr = scores.fdr.empty() ? benjamini_hochberg(scores.p_value) : scores.fdr;
    const Indices strongest_first = kernels::sorted_order(scores.gene_evidence, true);
    const Numbers falling_evidence = pick(scores.gene_evidence, strongest_first);
    const SetIndex positions = scores.drivers.empty() ? sets.members.positions_in(strongest_first) : SetIndex();
    const Numbers deciding_fdr =
        scores.details.has(correlated_fdr_column) ? scores.details.numbers(correlated_fdr_column) : fdr;

    const Indices order = best_first(scores);
    result.sets.reserve(order.size());
    RedundancyGroups groups(genes.names.size());
    for (const std::uint32_t set : order) {
        const Members members = sets.members[set];
        const double statistic = scores.statistic[set];
        const Direction by_sign = statistic > 0 ? Direction::up : statistic < 0 ? Direction::down : Direction::mixed;
        const double sign = scores.is_signed && statistic < 0 ? -1 : 1;
        const Indices drivers = scores.drivers.empty()
                                    ? pick(strongest_first, carrying_half(positions[set], falling_evidence, sign))
                                    : scores.drivers[set];
        result.sets.push_back(
            {.set = sets.sets[set].name,
             .collection = sets.sets[set].collection,
             .size = members.size(),
             .statistic = statistic,
             .p_value = scores.p_value[set],
             .fdr = fdr[set],
             .deciding_fdr = deciding_fdr[set],
             .direction = scores.is_signed ? by_sign : direction_of(members, scores.gene_evidence, genes.effects),
             .effect = genes.effects.empty() ? std::nan("") : mean_over(members, genes.effects),
             .z = scores.z[set],
             .driver_genes = pick(genes.names, drivers),
             .representative =
                 deciding_fdr[set] < significance_level ? groups.join(sets.sets[set].name, drivers) : ""});
    }
    for (const auto& column : scores.details.columns()) {
        result.details.add_column(
            column.name,
            std::visit([&](const auto& values) { return Table::Values(pick(values, order)); }, column.values));
    }
    return result;
}

void record_sets(const MatchedSets& sets, RankResult& result) {
    for (std::size_t set = 0; set < sets.size(); ++set)
        result.tested.push_back({sets.sets[set].name, sets.sets[set].collection,
                                 Indices(sets.members[set].begin(), sets.members[set].end())});
    result.measured_share = sets.measured_share;
}

Table results_table(std::span<const MethodResult> methods) {
    Table table{"method", "rank",      "set",    "size", "statistic",    "p_value",
                "fdr",    "direction", "effect", "z",    "driver_genes", "representative"};
    Table::Texts collections;
    for (const MethodResult& method : methods) {
        std::size_t rank = 0;
        for (const SetResult& set : method.sets) {
            table.add_row({method.method, ++rank, set.set, set.size, set.statistic, set.p_value, set.fdr,
                           name_of(set.direction), set.effect, set.z, join(set.driver_genes, ","), set.representative});
            collections.push_back(set.collection);
        }
    }
    if (std::ranges::adjacent_find(collections, std::not_equal_to()) != collections.end())
        table.add_column("collection", std::move(collections));
    for (const MethodResult& method : methods) {
        for (const auto& column : method.details.columns()) {
            if (!table.has(column.name)) table.add_column(column.name, merged_column(methods, column));
        }
    }
    return table;
}

}  // namespace setsift
