#pragma once
#include "report/axis.hpp"
#include "setsift/data.hpp"

// The three kinds of figure from which every report is made.
namespace setsift {

inline constexpr double page_width = 920;

enum class Mark { line, dashed, points, bars, rug };

struct Series {
    std::string name;  ///< In the legend, unless empty.
    Numbers x;
    Numbers y;
    std::string_view colour = ink::down;
    Mark mark = Mark::line;
    double bar_width = 0;
};

/// The `index`-th of several lines. Once the colours run out, lines are dashed.
Series nth_line(std::size_t index, std::string name, Numbers x, Numbers y);

/// Counts in even bins over the axis, at the bins' middles.
Series histogram(NumberSpan values, const Axis& range, std::size_t bins);

struct Plot {
    std::string title;
    Axis x;
    Axis y;
    std::vector<Series> series;
};

/// Small multiples under one legend.
Svg plot_grid(std::vector<Plot> plots, std::size_t columns, double width = page_width, double panel_height = 240);

/// A dot for each label, with any of an interval and a box around it.
struct RowMark {
    std::string label;
    double value = 0;
    std::string_view colour = ink::down;
    bool filled = true;
    double radius = 4.5;
    std::pair<double, double> interval{NAN, NAN};
    std::pair<double, double> box{NAN, NAN};
};

Svg row_chart(std::span<const RowMark> rows, Axis x, std::span<const Series> legend = {}, double width = page_width);

struct HeatMap {
    Matrix cells;
    std::string legend;
    double limit = 2.5;  ///< Colours run from blue at -limit through white to red at limit.
    /// For each column, its class. Runs of one class are marked above, in place of the columns' names.
    std::vector<std::string> groups;
    bool show_values = false;
};

Svg heat_map(const HeatMap& map, double width = page_width);

}  // namespace setsift
