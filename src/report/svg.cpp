#include "report/svg.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace setsift {
namespace {

bool continues_character(char c) {
    return (c & 0xc0) == 0x80;
}

/// The bytes of the longest start of `text` that fits; at least one character.
std::size_t fitting(std::string_view text, double width, double size) {
    std::size_t length = 0;
    for (double used = 0; length < text.size(); ++length) {
        used += text_width(text.substr(length, 1), size);
        if (used > width && length > 0 && !continues_character(text[length])) break;
    }
    return length;
}

}  // namespace

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        const bool control = static_cast<unsigned char>(c) < ' ' && c != '\n';  // XML allows none.
        if (std::string_view("&<>\"'").find(c) != std::string_view::npos) {
            safe += fmt::format("&#{};", static_cast<int>(c));
        } else {
            safe += control ? ' ' : c;
        }
    }
    return safe;
}

std::string readable(double value) {
    if (std::isnan(value)) return "NA";
    if (std::abs(value) >= 100 && std::abs(value) < 1e7) return fmt::format("{:.0f}", value);
    if (value == 0 || (std::abs(value) >= 1e-3 && std::abs(value) < 100)) return fmt::format("{:.3g}", value + 0.0);
    std::string text = fmt::format("{:.1e}", value);
    if (const std::size_t zero = text.find("e-0"); zero != std::string::npos) text.erase(zero + 2, 1);
    return text;
}

std::string_view ink::series(std::size_t index) {
    constexpr std::array<std::string_view, 7> colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                      "#e69f00", "#56b4e9", "#222222"};
    return colours[index % colours.size()];
}

void Svg::text(Point at, std::string_view content, const TextStyle& style, std::string_view whole) {
    constexpr std::array<std::string_view, 3> anchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
    const std::string turn =
        style.rotation == 0 ? ""
                            : fmt::format(R"svg( transform="rotate({} {:.1f} {:.1f})")svg", style.rotation, at.x, at.y);
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" fill="{}"{}{}{}>{}{}</text>)", at.x,
                         at.y + 0.35 * style.size, style.size, style.colour, anchors.at(style.anchor),
                         style.bold ? R"( font-weight="bold")" : "", turn, escaped(content),
                         whole.empty() || whole == content ? "" : "<title>" + escaped(whole) + "</title>");
}

void Svg::line(const std::vector<Point>& points, std::string_view colour, double width, bool dashed) {
    std::string path;
    std::string last;
    for (const Point& point : points) {
        if (!std::isfinite(point.x + point.y)) continue;
        if (std::string next = fmt::format("{:.1f},{:.1f} ", point.x, point.y); next != last)
            path += last = std::move(next);
    }
    body_ +=
        fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round"{}/>)",
                    path, colour, width, dashed ? R"( stroke-dasharray="5 3")" : "");
}

void Svg::rectangle(Point corner, double width, double height, std::string_view colour) {
    if (!std::isfinite(corner.x + corner.y + width + height)) return;
    body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                         std::min(corner.x, corner.x + width), std::min(corner.y, corner.y + height), std::abs(width),
                         std::abs(height), colour);
}

void Svg::circle(Point centre, double radius, std::string_view colour, bool filled) {
    if (!std::isfinite(centre.x + centre.y + radius)) return;
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}" stroke-width="1.5"/>)",
                         centre.x, centre.y, radius, filled ? colour : "#fff", colour);
}

void Svg::cells(Point origin, Point size, const std::vector<std::pair<std::size_t, std::size_t>>& places,
                std::string_view colour) {
    std::string path;
    for (const auto& [column, row] : places) path += fmt::format("M{} {}h1v1h-1z", column, row);
    body_ += fmt::format(
        R"svg(<path transform="translate({:.1f} {:.1f}) scale({:.4f} {:.4f})" shape-rendering="crispEdges" fill="{}" d="{}"/>)svg",
        origin.x, origin.y, size.x, size.y, colour, path);
}

std::string Svg::document(std::string_view description) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img" aria-label="{2}" )"
        R"(font-family="Helvetica, Arial, sans-serif"><rect width="100%" height="100%" fill="#fff"/>{3}</svg>)"
        "\n",
        width_, height_, escaped(description), body_);
}

double text_width(std::string_view text, double size) {
    double ems = 0;
    for (const char c : text) {
        const bool narrow = std::string_view(" .,:;il1I()-'").find(c) != std::string_view::npos;
        ems += continues_character(c)                                ? 0
               : (c & 0x80) != 0 || c == 'W' || c == 'M' || c == 'm' ? 0.95
               : narrow                                              ? 0.42
               : c >= 'A' && c <= 'Z'                                ? 0.73
                                                                     : 0.59;
    }
    return ems * size;
}

std::vector<std::string> wrapped(std::string_view text, double width, std::size_t most_lines, double size) {
    std::vector<std::string> lines;
    for (std::size_t length = 0; (length = fitting(text, width, size)) < text.size() && lines.size() + 1 < most_lines;
         text.remove_prefix(length)) {
        const std::size_t gap = text.substr(0, length).find_last_of(" _");
        if (gap != std::string_view::npos && 2 * gap > length) length = gap + 1;
        lines.emplace_back(text.substr(0, length));
    }
    if (text_width(text, size) <= width) {
        lines.emplace_back(text);
        return lines;
    }
    const std::string_view head = text.substr(0, lines.empty() ? fitting(text, width / 2, size) : 0);
    std::string_view tail = text.substr(text.size() - std::min<std::size_t>(text.size(), 400));
    while (!tail.empty() &&
           (continues_character(tail[0]) || text_width(tail, size) > width - size - text_width(head, size)))
        tail.remove_prefix(1);
    if (const std::size_t gap = tail.find_first_of(" _"); gap < tail.size() / 2) tail.remove_prefix(gap);
    lines.push_back(fmt::format("{}\u2026{}", head, tail));
    return lines;
}

}  // namespace setsift
