#pragma once
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "setsift/context.hpp"

namespace setsift {

/// The threads, progress and cancellation of one call.
class Runner {
public:
    /// Gets the item and the number of the worker, which is below `workers()` and names its scratch space.
    using Task = std::function<void(std::size_t item, std::size_t worker)>;

    explicit Runner(const Context& context = {});

    /// For loops inside an item: it uses the current thread alone, and still stops when this runner does.
    Runner serial() const;

    std::size_t workers() const { return workers_; }

    void for_each(std::string_view stage, std::size_t count, const Task& task) const;

    /// Hands out the items in ranges [first, last) of `grain`.
    template <class RangeTask>
    void for_ranges(std::string_view stage, std::size_t count, std::size_t grain, RangeTask task) const {
        for_each(stage, (count + grain - 1) / grain,
                 [&](std::size_t range, std::size_t) { task(range * grain, std::min(count, (range + 1) * grain)); });
    }

    /// Computes items in parallel and consumes them one at a time in order, so sums have the same bits on any threads.
    template <class Compute, class Consume>
    void in_order(std::string_view stage, std::size_t count, Compute compute, Consume consume) const {
        std::vector<std::optional<std::invoke_result_t<Compute, std::size_t, std::size_t>>> slots(window());
        pipeline(
            stage, count, [&](std::size_t item, std::size_t worker) { slots[item % window()] = compute(item, worker); },
            [&](std::size_t item) { consume(item, std::move(*slots[item % window()])); });
    }

    /// Throws `Cancelled` if the caller has asked to stop.
    void poll() const;

private:
    struct Shared;

    std::size_t window() const { return workers_ == 1 ? 1 : 4 * workers_; }
    void pipeline(std::string_view stage, std::size_t count, const Task& compute,
                  const std::function<void(std::size_t)>& consume) const;
    void begin(std::string_view stage, std::size_t count) const;
    void advance() const;

    std::shared_ptr<Shared> shared_;
    std::size_t workers_ = 1;
    bool reports_ = true;
};

}  // namespace setsift
