#pragma once
#include <chrono>
#include <string>

#include "setsift/context.hpp"

namespace setsift::cli {

/// One line on standard error, drawn only on a terminal and only for a stage that takes a noticeable time.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void update(const Progress& progress);

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    bool drawn_ = false;
    std::string stage_;
    Clock::time_point stage_start_;
    std::size_t first_done_ = 0;
    Clock::time_point last_drawn_ = Clock::now();
};

}  // namespace setsift::cli
