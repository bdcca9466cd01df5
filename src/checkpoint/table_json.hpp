#pragma once
#include "checkpoint/journal.hpp"

namespace setsift {

/// Whole tables inside JSON.
Json to_json(const Table& table);
Table table_from_json(const Json& columns);

}  // namespace setsift
