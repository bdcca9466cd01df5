#pragma once
#include <cmath>

#include "report/svg.hpp"
#include "stats/summary.hpp"

namespace setsift {

/// What an axis shows. It grows to hold its values.
struct Axis {
    Axis(std::string name = "", double from = HUGE_VAL, double to = -HUGE_VAL)
        : title(std::move(name)), least(from), most(to) {}

    std::string title;
    double least;
    double most;

    void include(NumberSpan values);
};

/// An axis laid along a stretch of the page, with round ticks.
class Ruler {
public:
    Ruler(const Axis& axis, double from, double to);

    double operator()(double value) const { return from_ + (value - least_) / (most_ - least_) * (to_ - from_); }

    /// Ticks, labels and title, with grid lines across the plot.
    void draw_below(Svg& svg, double top, double bottom) const;
    void draw_beside(Svg& svg, double left, double right) const;

private:
    std::string title_;
    double least_;
    double most_;
    double from_;
    double to_;
    Numbers ticks_;
};

/// The least of 1, 2 and 5 times a power of ten that is at least `rough`.
double round_step(double rough);

}  // namespace setsift
