#pragma once
#include "checkpoint/journal.hpp"
#include "data/catalogue.hpp"
#include "support/option_set.hpp"

// What tells one study from another. It is taken from the data as read, so a file may be moved or compressed.
namespace setsift {

std::string checksum_of(const Matrix& matrix);
std::string checksum_of(std::span<const Catalogue::Entry> sets, const SetIndex& members);
std::string checksum_of(const Json& value);

/// Every option that differs from its default, so that a later release's new options leave old checkpoints valid.
template <class Options>
Json changed_options(Options options) {
    const auto values_of = [](Options& own) {
        OptionSet set;
        bind_options(set, own);
        return set.values();
    };
    Options defaults;
    const Arguments usual = values_of(defaults);
    Json changed = Json::object();
    for (const auto& [name, words] : values_of(options)) {
        if (!usual.contains(name) || usual.at(name) != words) changed[name] = words;
    }
    return changed;
}

}  // namespace setsift
