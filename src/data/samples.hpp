#pragma once
#include "setsift/context.hpp"
#include "setsift/data.hpp"

namespace setsift {

/// Turns the matrix so that samples are its columns, keeps those that the sheet names, and sorts them by name.
/// Returns the sheet's other columns in that order. With an empty sheet, the file's own annotations are used.
SampleSheet join_samples(Expression& expression, const SampleSheet& sheet, Log& log);

/// The named column, or a refusal that lists the choices. `option` is what asked for it.
const std::vector<std::string>& sheet_column(const SampleSheet& sheet, std::string_view name, std::string_view option);

}  // namespace setsift
