#pragma once
#include <optional>
#include <string_view>

#include "setsift/data.hpp"

namespace setsift {

/// The bytes of a file of resources/, which the build compiles in.
std::optional<std::string_view> resource(std::string_view name);

/// Human Ensembl and Entrez gene ids, each with its symbol.
GeneMap builtin_gene_map();

}  // namespace setsift
