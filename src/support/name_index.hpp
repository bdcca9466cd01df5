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
        const std::uint64_t key = key_of(name);
        std::uint32_t& slot = slots_[slot_of(name, key)];
        if (slot == empty) {
            slot = static_cast<std::uint32_t>(names_.size());
            names_.push_back(name);
            keys_.push_back(key);
        }
        return slot;
    }
    std::optional<std::uint32_t> find(std::string_view name) const {
        const std::uint32_t slot = slots_[slot_of(name, key_of(name))];
        return slot == empty ? std::nullopt : std::optional(slot);
    }
    bool contains(std::string_view name) const { return find(name).has_value(); }
    const std::vector<std::string_view>& names() const { return names_; }

private:
    static constexpr std::uint32_t empty = UINT32_MAX;
    static constexpr std::size_t longest_packed = 7;

    /// Most symbols are short enough to be their own key, with their length, and are never compared as text.
    static std::uint64_t key_of(std::string_view name) {
        if (name.size() > longest_packed) return std::hash<std::string_view>()(name) | 0xff;
        std::uint64_t key = 0;
        for (std::size_t i = 0; !name.empty() && i < longest_packed; ++i)
            key = (key | static_cast<unsigned char>(name[std::min(i, name.size() - 1)])) << 8;
        return key | name.size();
    }
    std::size_t slot_of(std::string_view name, std::uint64_t key) const {
        const auto holds = [&](std::uint32_t i) {
            return keys_[i] == key && (name.size() <= longest_packed || names_[i] == name);
        };
        std::size_t slot = ((key ^ key >> 32) * 0x9e3779b97f4a7c15) >> (64 - std::countr_zero(slots_.size()));
        while (slots_[slot] != empty && !holds(slots_[slot])) slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }
    void rehash(std::size_t count) {
        slots_.assign(std::bit_ceil(4 * count + 16), empty);
        for (std::uint32_t i = 0; i < names_.size(); ++i) slots_[slot_of(names_[i], keys_[i])] = i;
    }

    std::vector<std::string_view> names_;
    std::vector<std::uint64_t> keys_;
    Indices slots_ = Indices(16, empty);
};

}  // namespace setsift
