#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace setsift {

/// Makes any text safe inside HTML or SVG, in content or in a quoted attribute.
std::string escaped(std::string_view text);

/// Three significant digits, as a reader would write them.
std::string readable(double value);

namespace ink {
inline constexpr std::string_view text = "#1f2933";
inline constexpr std::string_view muted = "#5f6b76";
inline constexpr std::string_view faint = "#c3cad1";
inline constexpr std::string_view grid = "#e8ebee";
inline constexpr std::string_view up = "#d55e00";
inline constexpr std::string_view down = "#0072b2";
/// Okabe and Ito's colours, which readers with any colour vision can tell apart.
std::string_view series(std::size_t index);
}  // namespace ink

struct Point {
    double x;
    double y;
};

struct TextStyle {
    enum Anchor { start, middle, end };
    Anchor anchor = start;
    double size = 12;
    std::string_view colour = ink::text;
    bool bold = false;
    double rotation = 0;
};

/// An SVG document with real text. Every string that it is given is escaped.
class Svg {
public:
    Svg(double width, double height) : width_(width), height_(height) {}

    /// `at.y` is the text's vertical middle. `whole` is shown on hover, for text that had to be cut.
    void text(Point at, std::string_view content, const TextStyle& style = {}, std::string_view whole = {});
    void line(const std::vector<Point>& points, std::string_view colour, double width = 1, bool dashed = false);
    void rectangle(Point corner, double width, double height, std::string_view colour);
    void circle(Point centre, double radius, std::string_view colour, bool filled = true);
    /// Many cells of one colour, given by column and row.
    void cells(Point origin, Point size, const std::vector<std::pair<std::size_t, std::size_t>>& places,
               std::string_view colour);

    /// `description` is for screen readers.
    std::string document(std::string_view description) const;
    double width() const { return width_; }

private:
    double width_;
    double height_;
    std::string body_;
};

/// A generous estimate, since the reader's font is not known.
double text_width(std::string_view text, double size = 12);

/// At most `most_lines` lines of `width`, broken after spaces and underscores. What does not fit is cut from the
/// middle, since related sets often differ only in their endings.
std::vector<std::string> wrapped(std::string_view text, double width, std::size_t most_lines, double size = 12);

}  // namespace setsift
