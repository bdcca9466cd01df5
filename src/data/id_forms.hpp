#pragma once
#include <algorithm>
#include <span>
#include <string>

#include "setsift/context.hpp"

// What the spelling of gene identifiers tells about them.
namespace setsift {

template <class Test>
bool mostly(std::span<const std::string> names, Test test) {
    return 2 * static_cast<std::size_t>(std::ranges::count_if(names, test)) > names.size();
}

bool is_human_ensembl(std::string_view id);
/// "Actb", and not "ACTB".
bool is_mouse_style(std::string_view id);

/// Only ids of Ensembl's form lose their version: AL627309.1 and AL627309.3 are different genes.
std::string_view without_version(std::string_view id);

/// Of symbols that a spreadsheet has turned into dates.
void warn_of_dates(std::span<const std::string> names, std::string_view where, Log& log);

/// Why two lists of gene names may fail to match, and what to do.
std::string likely_cause(std::span<const std::string> measured, std::span<const std::string> members);

}  // namespace setsift
