#include "progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

namespace setsift::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::string in_words(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", seconds);
    return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs(erase_line.data(), stderr);
}

void ProgressBar::update(const Progress& progress) {
    constexpr std::size_t width = 24;
    if (!on_terminal_ || progress.total == 0) return;
    const auto now = Clock::now();
    if (progress.stage != stage_ || progress.done < first_done_) {
        stage_ = progress.stage;
        stage_start_ = now;
        first_done_ = progress.done;
    }
    if (progress.done == first_done_ || now - last_drawn_ < std::chrono::milliseconds(200)) return;
    last_drawn_ = now;
    drawn_ = true;
    const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
    const double left = std::chrono::duration<double>(now - stage_start_).count() *
                        static_cast<double>(progress.total - progress.done) /
                        static_cast<double>(progress.done - first_done_);
    fmt::print(stderr, "{}{} [{:<{}}] {:3.0f}%, {} left", erase_line, stage_,
               std::string(static_cast<std::size_t>(share * width), '#'), width, 100 * share, in_words(left));
}

}  // namespace setsift::cli
