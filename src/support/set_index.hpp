#pragma once
#include <span>

#include "support/order.hpp"

namespace setsift {

using Members = std::span<const std::uint32_t>;

/// The members of many sets, as gene positions, in one array.
class SetIndex {
public:
    void add(Members members) {
        members_.insert(members_.end(), members.begin(), members.end());
        offsets_.push_back(members_.size());
    }

    std::size_t size() const { return offsets_.size() - 1; }
    Members operator[](std::size_t set) const {
        return {members_.data() + offsets_[set], members_.data() + offsets_[set + 1]};
    }

    /// For each gene, the number of sets that hold it.
    Indices popularity(std::size_t genes) const {
        Indices counts(genes);
        for (const std::uint32_t gene : members_) ++counts[gene];
        return counts;
    }

    Indices genes_held(std::size_t genes) const {
        const Indices counts = popularity(genes);
        return indices_where(genes, [&](std::size_t gene) { return counts[gene] > 0; });
    }

    Indices largest_first() const {
        return order_by(size(), [&](std::size_t set) { return -std::ssize((*this)[set]); });
    }
    /// For each gene, the sets that hold it, rising.
    SetIndex inverted(std::size_t genes) const {
        SetIndex result;
        for (const std::uint32_t count : popularity(genes)) result.offsets_.push_back(result.offsets_.back() + count);
        result.members_.resize(members_.size());
        std::vector<std::size_t> next = result.offsets_;
        for (std::uint32_t set = 0; set < size(); ++set) {
            for (const std::uint32_t gene : (*this)[set]) result.members_[next[gene]++] = set;
        }
        return result;
    }

    /// Each set's members as rising positions in `order`, which lists every gene once. It needs no sort.
    SetIndex positions_in(const Indices& order) const {
        const SetIndex holders = inverted(order.size());
        SetIndex result = *this;
        std::vector<std::size_t> next = offsets_;
        for (std::uint32_t position = 0; position < order.size(); ++position) {
            for (const std::uint32_t set : holders[order[position]]) result.members_[next[set]++] = position;
        }
        return result;
    }
    SetIndex subset(const Indices& sets) const {
        SetIndex chosen;
        for (const std::uint32_t set : sets) chosen.add((*this)[set]);
        return chosen;
    }

private:
    std::vector<std::size_t> offsets_{0};
    Indices members_;
};

inline double sum_over(Members members, std::span<const double> values) {
    double sum = 0;
    for (const std::uint32_t gene : members) sum += values[gene];
    return sum;
}

inline double mean_over(Members members, std::span<const double> values) {
    return sum_over(members, values) / static_cast<double>(members.size());
}

}  // namespace setsift
