#pragma once
#include <bit>
#include <optional>
#include <span>
#include <string>

#include "support/order.hpp"

namespace setsift {

/// Numbers distinct names in order of arrival. Open addressing, since a collection has some 10^5 members to look up and
/// std::unordered_map's nodes would cost more than the fastest tests do. The names must outlive it.
class NameIndex {
public:
    NameIndex() = default;
    explicit NameIndex(std::span<const std::string> names) {
        rehash(names.size());
        for (const std::string& name : names) add(name);
    }

    std::uint32_t add(std::string_view name) {
        if (2 * names_.size() >= slots_.size()) rehash(names_.size());
        std::uint32_t& slot = slots_[slot_of(name)];
        if (slot == empty) {
            slot = static_cast<std::uint32_t>(names_.size());
            names_.push_back(name);
        }
        return slot;
    }

    std::optional<std::uint32_t> find(std::string_view name) const {
        const std::uint32_t slot = slots_[slot_of(name)];
        return slot == empty ? std::nullopt : std::optional(slot);
    }

    bool contains(std::string_view name) const { return find(name).has_value(); }
    const std::vector<std::string_view>& names() const { return names_; }

private:
    static constexpr std::uint32_t empty = UINT32_MAX;

    std::size_t slot_of(std::string_view name) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = std::hash<std::string_view>()(name) & mask;
        while (slots_[slot] != empty && names_[slots_[slot]] != name) slot = (slot + 1) & mask;
        return slot;
    }

    void rehash(std::size_t count) {
        slots_.assign(std::bit_ceil(4 * count + 16), empty);
        for (std::uint32_t i = 0; i < names_.size(); ++i) slots_[slot_of(names_[i])] = i;
    }

    std::vector<std::string_view> names_;
    Indices slots_ = Indices(16, empty);
};

}  // namespace setsift
