#include "support/text.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <charconv>
#include <cmath>

namespace setsift {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace

void append(Log& log, const Log& more) {
    log.notes.insert(log.notes.end(), more.notes.begin(), more.notes.end());
    log.warnings.insert(log.warnings.end(), more.warnings.begin(), more.warnings.end());
    log.skipped.insert(log.skipped.end(), more.skipped.begin(), more.skipped.end());
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view no_break_space = "\u00a0";
    while (!text.empty()) {
        if (text.front() == ' ' || text.front() == '\t') {
            text.remove_prefix(1);
        } else if (text.back() == ' ' || text.back() == '\t') {
            text.remove_suffix(1);
        } else if (text.starts_with(no_break_space)) {
            text.remove_prefix(no_break_space.size());
        } else if (text.ends_with(no_break_space)) {
            text.remove_suffix(no_break_space.size());
        } else {
            break;
        }
    }
    return text;
}

std::string lower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), to_lower);
    return result;
}

std::string simplified(std::string_view text) {
    std::string result = lower(text);
    std::erase_if(result, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z') && (c & 0x80) == 0; });
    return result;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, text) != words.end();
}

std::optional<std::uint32_t> find_simplified(std::span<const std::string> names,
                                             std::initializer_list<std::string_view> wanted) {
    for (const auto name : wanted) {
        const auto found = std::ranges::find(names, name, simplified);
        if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
    }
    return std::nullopt;
}

bool all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const auto piece = trim(text.substr(start, end - start)); !piece.empty()) pieces.emplace_back(piece);
        start = end + separator.size();
    }
    return pieces;
}

std::vector<std::string> words_between(std::string_view text, std::string_view marks) {
    std::string plain(text);
    for (const char mark : marks) std::ranges::replace(plain, mark, ' ');
    return split(plain, " ");
}

std::string join(std::span<const std::string> words, std::string_view separator) {
    return fmt::to_string(fmt::join(words, separator));
}

std::string quote(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 80);
    while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;  // Finish a UTF-8 sequence.
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::string examples(std::span<const std::string> names, std::size_t most) {
    std::vector<std::string> shown;
    for (const auto& name : names.first(std::min(most, names.size()))) shown.push_back(quote(name));
    if (shown.empty()) return "none";
    return join(shown, ", ") + (names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

std::string count_of(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<double> to_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (text.empty() || end != text.data() + text.size() || std::isnan(value)) return std::nullopt;
    if (error == std::errc()) return value;
    const bool underflow = text.find("e-") != std::string_view::npos || text.find("E-") != std::string_view::npos;
    return underflow ? std::optional(0.0) : std::nullopt;
}

bool is_missing(std::string_view text) {
    return text.size() <= 4 && is_one_of(lower(text), {"", "na", "nan", "n/a", "#n/a", "null"});
}

}  // namespace setsift
