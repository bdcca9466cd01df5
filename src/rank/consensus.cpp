#include <cmath>

#include "setsift/rank.hpp"
#include "stats/summary.hpp"

namespace setsift {
namespace {

/// Where each set stands in a method's list. Sets are in order of name.
Indices places_by_name(const MethodResult& method) {
    return order_by(method.sets.size(),
                    [&](std::size_t i) { return std::tie(method.sets[i].set, method.sets[i].collection); });
}

}  // namespace

Table RankResult::consensus() const {
    std::vector<Indices> places;
    std::ranges::transform(methods, std::back_inserter(places), places_by_name);
    const std::size_t sets = places.at(0).size();
    Numbers mean_rank(sets);
    for (const Indices& own : places) {
        for (std::size_t set = 0; set < sets; ++set) mean_rank[set] += std::log(own[set] + 1.0) / real(places.size());
    }
    for (double& rank : mean_rank) rank = std::round(1e6 * std::exp(rank)) / 1e6;
    const Indices order = ascending_order(mean_rank);

    Table table{"rank", "set", "mean_rank", "methods_in_top_10", "methods_significant", "collection"};
    for (const std::uint32_t set : order) {
        const auto count = [&](auto holds) { return indices_where(methods.size(), holds).size(); };
        const SetResult& named = methods[0].sets[places[0][set]];
        table.add_row({table.row_count() + 1, named.set, mean_rank[set],
                       count([&](std::size_t i) { return places[i][set] < 10; }),
                       count([&](std::size_t i) { return methods[i].sets[places[i][set]].significant(); }),
                       named.collection});
    }
    for (std::size_t i = 0; i < methods.size(); ++i) {
        Table::Integers ranks;
        for (const std::uint32_t set : order) ranks.push_back(places[i][set] + 1);
        table.add_column(methods[i].method, std::move(ranks));
    }
    return table;
}

Table RankResult::agreement() const {
    std::vector<Numbers> places;
    for (const MethodResult& method : methods) {
        const Indices own = places_by_name(method);
        places.emplace_back(own.begin(), own.end());
    }
    Table table{"method", "other", "spearman", "top_10_shared"};
    for (std::size_t i = 0; i < methods.size(); ++i) {
        for (std::size_t k = i + 1; k < methods.size(); ++k) {
            const Indices shared = indices_where(
                places[i].size(), [&](std::size_t set) { return places[i][set] < 10 && places[k][set] < 10; });
            table.add_row({methods[i].method, methods[k].method, pearson(places[i], places[k]), shared.size()});
        }
    }
    return table;
}

}  // namespace setsift
