#pragma once
#include <fmt/format.h>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "setsift/context.hpp"
#include "setsift/error.hpp"

namespace setsift {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void note(Log& log, fmt::format_string<Args...> format, Args&&... args) {
    log.notes.push_back(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void warn(Log& log, fmt::format_string<Args...> format, Args&&... args) {
    log.warnings.push_back(fmt::format(format, std::forward<Args>(args)...));
}

void append(Log& log, const Log& more);

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
/// Lower-case letters and digits only, so that "Gene Symbol" and "gene_symbol" compare equal.
std::string simplified(std::string_view text);
bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words);
/// The position of the first of `wanted` that is among `names` when they are simplified.
std::optional<std::uint32_t> find_simplified(std::span<const std::string> names,
                                             std::initializer_list<std::string_view> wanted);
bool all_digits(std::string_view text);
/// The trimmed, non-empty pieces.
std::vector<std::string> split(std::string_view text, std::string_view separator);
/// The same between spaces and any of `marks`.
std::vector<std::string> words_between(std::string_view text, std::string_view marks);
std::string join(std::span<const std::string> words, std::string_view separator);

/// A user's text in quotes, shortened and without control characters, for a message.
std::string quote(std::string_view text);
/// `"a", "b", "c" and 4 more`
std::string examples(std::span<const std::string> names, std::size_t most = 4);
/// "1 gene", "2 genes"
std::string count_of(std::size_t count, std::string_view noun);

/// The whole of `text` as a number, whatever the locale. "Inf" is one; "NaN", "INF2" and "" are not.
std::optional<double> to_number(std::string_view text);
/// Empty, NA, NaN, N/A, #N/A or null, in any letter case.
bool is_missing(std::string_view text);

}  // namespace setsift
