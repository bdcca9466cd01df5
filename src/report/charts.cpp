#include "report/charts.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace setsift {
namespace {

constexpr double legend_line = 20;

/// Lays the named series out in lines, and returns their height. Without `svg`, it only measures.
double draw_legend(Svg* svg, std::span<const Series> series, double left, double right) {
    Point at{left, legend_line / 2};
    std::vector<std::string_view> seen;
    for (const Series& own : series) {
        if (own.name.empty() || std::ranges::count(seen, own.name) > 0) continue;
        const std::string label = wrapped(own.name, right - left - 40, 1)[0];
        if (!seen.empty() && at.x + 28 + text_width(label) > right) at = {left, at.y + legend_line};
        seen.emplace_back(own.name);
        if (svg != nullptr) {
            const bool is_line = own.mark == Mark::line || own.mark == Mark::dashed;
            if (is_line) svg->line({at, {at.x + 22, at.y}}, own.colour, 2.2, own.mark == Mark::dashed);
            if (!is_line) svg->circle({at.x + 16, at.y}, 4.5, own.colour, own.mark != Mark::rug);
            svg->text({at.x + 28, at.y}, label, {}, own.name);
        }
        at.x += 42 + text_width(label);
    }
    return seen.empty() ? 0 : at.y + legend_line / 2 + 4;
}

void draw_series(Svg& svg, const Series& series, const Ruler& x, const Ruler& y, double bottom) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < series.x.size(); ++i) {
        const Point at{x(series.x[i]), series.mark == Mark::rug ? bottom : y(series.y[i])};
        const double half_bar = (x(series.bar_width) - x(0)) / 2 - 0.5;
        if (series.mark == Mark::points) svg.circle(at, 2.4, series.colour);
        if (series.mark == Mark::bars) svg.rectangle({at.x - half_bar, at.y}, 2 * half_bar, y(0) - at.y, series.colour);
        if (series.mark == Mark::rug) svg.line({at, {at.x, at.y - 12}}, series.colour, 0.6);
        points.push_back(at);
    }
    if (series.mark == Mark::line || series.mark == Mark::dashed)
        svg.line(points, series.colour, series.colour == ink::faint ? 1.2 : 2, series.mark == Mark::dashed);
}

/// Labels of rows, each on up to two lines, ending at a common edge.
class RowLabels {
public:
    RowLabels(std::span<const std::string> labels, double most_width) : labels_(labels) {
        for (const std::string& label : labels) {
            for (const std::string& line : lines_.emplace_back(wrapped(label, most_width, 2, size)))
                width_ = std::max(width_, text_width(line, size));
            two_lines_ |= lines_.back().size() > 1;
        }
    }

    double edge() const { return width_ + 10; }
    double row_height(double least) const { return std::max(least, two_lines_ ? 28.0 : 0.0); }

    void draw(Svg& svg, std::size_t row, double middle) const {
        double y = middle - 6 * real(lines_[row].size() - 1);
        for (const std::string& line : lines_[row])
            svg.text({edge() - 8, std::exchange(y, y + 12)}, line, {.anchor = TextStyle::end, .size = size},
                     labels_[row]);
    }

private:
    static constexpr double size = 11;
    std::span<const std::string> labels_;
    std::vector<std::vector<std::string>> lines_;
    double width_ = 0;
    bool two_lines_ = false;
};

constexpr int shades = 10;

/// From -shades to shades.
std::string shade_colour(int shade) {
    const std::array<double, 3> full = shade < 0 ? std::array{5.0, 80.0, 150.0} : std::array{180.0, 50.0, 10.0};
    const auto channel = [&](std::size_t i) {
        return std::lround(std::lerp(250.0, full[i], std::abs(shade) / real(shades)));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

void draw_groups(Svg& svg, std::span<const std::string> groups, Point origin, double cell_width) {
    std::size_t run = 0;
    const auto group = [&](std::size_t i) { return std::string_view(groups[i]); };
    for_each_run(groups.size(), group, [&](std::size_t first, std::size_t last) {
        const double width = real(last - first) * cell_width;
        svg.rectangle({origin.x + real(first) * cell_width, origin.y - 8}, width - 1, 5,
                      run++ % 2 == 0 ? ink::text : ink::faint);
        if (width > 24)
            svg.text({origin.x + real(first) * cell_width + width / 2, origin.y - 18},
                     wrapped(groups[first], width, 1)[0], {.anchor = TextStyle::middle}, groups[first]);
    });
}

void draw_colour_key(Svg& svg, const HeatMap& map, Point at) {
    for (int shade = -shades; shade <= shades; ++shade)
        svg.rectangle({at.x + 30 + 5 * (shade + shades), at.y - 5}, 5.4, 10, shade_colour(shade));
    const TextStyle style{.size = 11, .colour = ink::muted};
    svg.text(at, readable(-map.limit), style);
    svg.text({at.x + 141, at.y}, fmt::format("{}  \u00b7  {}", readable(map.limit), map.legend), style);
}

}  // namespace

Series nth_line(std::size_t index, std::string name, Numbers x, Numbers y) {
    return {std::move(name), std::move(x), std::move(y), ink::series(index),
            index / 7 % 2 == 0 ? Mark::line : Mark::dashed};
}

Series histogram(NumberSpan values, const Axis& range, std::size_t bins) {
    const double least = std::isfinite(range.least) ? range.least : 0;
    Series series{.y = Numbers(bins),
                  .mark = Mark::bars,
                  .bar_width = (range.most > least ? range.most - least : 1) / real(bins)};
    for (std::size_t bin = 0; bin < bins; ++bin) series.x.push_back(least + (real(bin) + 0.5) * series.bar_width);
    for (const double value : values) {
        if (std::isfinite(value))
            ++series.y[static_cast<std::size_t>(std::clamp((value - least) / series.bar_width, 0.0, real(bins - 1)))];
    }
    return series;
}

Svg plot_grid(std::vector<Plot> plots, std::size_t columns, double width, double panel_height) {
    std::vector<Series> named;
    for (const Plot& plot : plots) {
        for (const Series& series : plot.series)
            named.push_back({.name = series.name, .colour = series.colour, .mark = series.mark});
    }
    const double legend = draw_legend(nullptr, named, 60, width);
    const double panel_width = width / real(columns);
    Svg svg(width, legend + panel_height * real(pieces_of(plots.size(), columns)));
    draw_legend(&svg, named, 60, width);
    for (std::size_t i = 0; i < plots.size(); ++i) {
        Plot& plot = plots[i];
        for (const Series& series : plot.series) {
            for (const double side : {-0.5, 0.5}) {
                for (const double x : series.x) plot.x.include(std::array{x + side * series.bar_width});
            }
            plot.y.include(series.y);
            if (series.mark == Mark::bars) plot.y.include(std::array{0.0});
        }
        const std::size_t row = i / columns;
        const Point corner{real(i % columns) * panel_width, legend + real(row) * panel_height};
        const double left = corner.x + 60;
        const double right = corner.x + panel_width - 18;
        const double top = corner.y + (plot.title.empty() ? 10 : 28);
        const double bottom = corner.y + panel_height - 46;
        const Ruler x(plot.x, left, right);
        const Ruler y(plot.y, bottom, top);
        svg.text({left, corner.y + 12}, wrapped(plot.title, (right - left) / 1.05, 1)[0], {.bold = true}, plot.title);
        y.draw_beside(svg, left, right);
        x.draw_below(svg, top, bottom);
        for (const Series& series : plot.series) draw_series(svg, series, x, y, bottom);
    }
    return svg;
}

Svg row_chart(std::span<const RowMark> rows, Axis axis, std::span<const Series> legend, double width) {
    std::vector<std::string> names;
    for (const RowMark& row : rows) {
        names.push_back(row.label);
        axis.include(std::array{row.value, row.interval.first, row.interval.second});
    }
    const RowLabels labels(names, 0.5 * width);
    const double top = draw_legend(nullptr, legend, labels.edge(), width) + 4;
    const double step = labels.row_height(21);
    const double bottom = top + step * real(rows.size());
    Svg svg(width, bottom + 44);
    draw_legend(&svg, legend, labels.edge(), width);
    const Ruler x(axis, labels.edge() + 8, width - 20);
    x.draw_below(svg, top, bottom);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const RowMark& row = rows[i];
        const double y = top + step * (real(i) + 0.5);
        labels.draw(svg, i, y);
        svg.line({{labels.edge(), y}, {width - 20, y}}, ink::grid);
        svg.line({{x(row.interval.first), y}, {x(row.interval.second), y}}, row.colour, 2);
        svg.rectangle({x(row.box.first), y - 7}, x(row.box.second) - x(row.box.first), 14, ink::faint);
        svg.circle({x(row.value), y}, row.radius, row.colour, row.filled);
    }
    return svg;
}

Svg heat_map(const HeatMap& map, double width) {
    const Matrix& cells = map.cells;
    const RowLabels labels(cells.rows, 0.42 * width);
    const Point size{std::min((width - labels.edge() - 10) / real(cells.columns.size()), map.show_values ? 90.0 : 40.0),
                     labels.row_height(map.show_values ? 30 : 13)};
    const bool names_columns = map.groups.empty() && size.x >= 11;
    double longest = 0;
    for (const std::string& name : cells.columns) longest = std::min(std::max(longest, text_width(name, 11)), 130.0);
    const bool upright = longest > size.x - 4;
    const Point origin{labels.edge(), names_columns && upright ? longest + 14 : 30};
    const double bottom = origin.y + size.y * real(cells.rows.size());
    Svg svg(width, bottom + (map.show_values ? 8 : 32));

    const auto shade_of = [&](double value) {
        return static_cast<int>(std::lround(shades * std::clamp(value / map.limit, -1.0, 1.0)));
    };
    std::map<int, std::vector<std::pair<std::size_t, std::size_t>>> by_shade;
    for (std::size_t i = 0; i < cells.values.size(); ++i) {
        if (!std::isnan(cells.values[i]))
            by_shade[shade_of(cells.values[i])].emplace_back(i % cells.columns.size(), i / cells.columns.size());
    }
    for (const auto& [shade, places] : by_shade) {
        svg.cells(origin, size, places, shade_colour(shade));
        for (const auto& [column, row] : map.show_values ? places : decltype(by_shade)::mapped_type()) {
            svg.text({origin.x + (real(column) + 0.5) * size.x, origin.y + (real(row) + 0.5) * size.y},
                     readable(cells.row(row)[column]),
                     {.anchor = TextStyle::middle, .colour = std::abs(shade) > 7 ? "#fff" : ink::text});
        }
    }
    for (std::size_t row = 0; row < cells.rows.size(); ++row)
        labels.draw(svg, row, origin.y + (real(row) + 0.5) * size.y);
    for (std::size_t column = 0; names_columns && column < cells.columns.size(); ++column) {
        svg.text(
            {origin.x + (real(column) + 0.5) * size.x, origin.y - (upright ? 6 : 12)},
            wrapped(cells.columns[column], 130, 1, 11)[0],
            {.anchor = upright ? TextStyle::start : TextStyle::middle, .size = 11, .rotation = upright ? -90.0 : 0.0},
            cells.columns[column]);
    }
    draw_groups(svg, map.groups, origin, size.x);
    if (!map.show_values) draw_colour_key(svg, map, {origin.x, bottom + 18});
    return svg;
}

}  // namespace setsift
