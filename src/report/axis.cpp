#include "report/axis.hpp"

#include <fmt/format.h>

namespace setsift {
namespace {

constexpr TextStyle tick_style{.anchor = TextStyle::middle, .size = 11, .colour = ink::muted};

std::string tick_label(double value) {
    return fmt::format("{:.6g}", value + 0.0);
}

}  // namespace

void Axis::include(NumberSpan values) {
    for (const double value : values) {
        if (!std::isfinite(value)) continue;
        least = std::min(least, value);
        most = std::max(most, value);
    }
}

double round_step(double rough) {
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double digit = rough / power - 1e-9;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

Ruler::Ruler(const Axis& axis, double from, double to)
    : title_(axis.title), least_(axis.least), most_(axis.most), from_(from), to_(to) {
    if (least_ > most_) least_ = most_ = 0;
    if (most_ - least_ <= 1e-9 * std::abs(most_) + 1e-100) most_ = least_ + std::max(1.0, std::abs(least_));
    const double step =
        round_step((most_ - least_) / std::clamp(std::abs(to - from) / (to > from ? 44 : 30), 3.0, 8.0));
    // An end moves out to a tick unless that would waste most of a step.
    const double first = std::floor(least_ / step + 1e-9);
    const double last = std::ceil(most_ / step - 1e-9);
    least_ = std::max(first * step, least_ - 0.6 * step);
    most_ = std::min(last * step, most_ + 0.6 * step);
    for (int i = 0; i <= static_cast<int>(last - first); ++i) {
        if (const double tick = (first + i) * step; tick >= least_ - 1e-9 * step && tick <= most_ + 1e-9 * step)
            ticks_.push_back(tick);
    }
}

void Ruler::draw_below(Svg& svg, double top, double bottom) const {
    for (const double tick : ticks_) {
        svg.line({{(*this)(tick), top}, {(*this)(tick), bottom}}, tick == 0 ? ink::faint : ink::grid);
        svg.text({(*this)(tick), bottom + 12}, tick_label(tick), tick_style);
    }
    svg.line({{from_, bottom}, {to_, bottom}}, ink::muted);
    svg.text({(from_ + to_) / 2, bottom + 30}, title_, {.anchor = TextStyle::middle});
}

void Ruler::draw_beside(Svg& svg, double left, double right) const {
    for (const double tick : ticks_) {
        svg.line({{left, (*this)(tick)}, {right, (*this)(tick)}}, tick == 0 ? ink::faint : ink::grid);
        svg.text({left - 6, (*this)(tick)}, tick_label(tick),
                 {.anchor = TextStyle::end, .size = tick_style.size, .colour = tick_style.colour});
    }
    svg.text({left - 48, (from_ + to_) / 2}, title_, {.anchor = TextStyle::middle, .rotation = -90});
}

}  // namespace setsift
