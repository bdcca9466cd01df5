#pragma once
#include "io/byte_source.hpp"
#include "setsift/context.hpp"

namespace setsift {

/// The first visible sheet of a workbook, as tab-separated lines. `start` is what was already taken from `source`.
std::string xlsx_as_tsv(std::string_view start, ByteSource& source, Log& log);

}  // namespace setsift
