#pragma once
#include <string>
#include <string_view>

namespace setsift {

/// Appends a cell, in quotes if it holds a tab or a line break, or starts with a quote.
void append_quoted(std::string& line, std::string_view cell);

/// Appends a cell of users' text so that a spreadsheet shows it and does not run it.
void append_guarded(std::string& line, std::string_view cell);

/// The inverse of the guard.
std::string_view unguarded(std::string_view cell);

/// 12 significant digits, or NA.
void append_number(std::string& line, double value);

}  // namespace setsift
