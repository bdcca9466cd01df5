#include "support/runner.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "setsift/error.hpp"
#include "support/memory.hpp"

#ifdef SETSIFT_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace setsift {

namespace {

using Clock = std::chrono::steady_clock;
/// A callback may have to wait for an interpreter's lock.
constexpr std::chrono::milliseconds call_interval{50};

/// A stack, and the address space that glibc reserves for a thread's heap.
constexpr std::size_t room_for_worker = std::size_t{72} << 20;

/// A point at which oneTBB orders threads. ThreadSanitizer cannot see into the library, and has to be told.
struct Handover {
#ifdef SETSIFT_THREAD_SANITIZER
    void give() {
        __tsan_release(this);
    }
    void take() {
        __tsan_acquire(this);
    }
#else
    void give() {}
    void take() {}
#endif
};

std::size_t current_worker() {
    return static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
}

}  // namespace

struct Runner::Shared {
    std::function<bool(const Progress&)> callback;
    std::thread::id caller = std::this_thread::get_id();
    Clock::time_point next_call;
    std::optional<tbb::task_arena> arena;
    std::string stage;
    std::size_t total = 0;
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> cancelled = false;
};

Runner::Runner(const Context& context) : shared_(std::make_shared<Shared>()) {
    shared_->callback = context.progress;
    if (context.threads == 1) return;
    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
    workers_ = context.threads == 0 ? cores : std::min(context.threads, cores);
    // oneTBB ends the process if a worker cannot start the next. So under a memory cap there are fewer, and they
    // start before the work has taken their room.
    while (workers_ > 1 && !has_room_for(workers_ * room_for_worker)) workers_ /= 2;
    if (workers_ == 1) return;
    shared_->arena.emplace(static_cast<int>(workers_));
    shared_->arena->execute([&] { tbb::parallel_for(std::size_t{0}, workers_, [](std::size_t) {}); });
}

Runner Runner::serial() const {
    Runner inner = *this;
    inner.workers_ = 1;
    inner.reports_ = false;
    return inner;
}

void Runner::poll() const {
    Shared& shared = *shared_;
    if (shared.callback && std::this_thread::get_id() == shared.caller && !shared.cancelled &&
        Clock::now() >= shared.next_call) {
        shared.next_call = Clock::now() + call_interval;
        shared.cancelled = !shared.callback({shared.stage, shared.done, shared.total});
    }
    if (shared.cancelled) throw Cancelled();
}

void Runner::begin(std::string_view stage, std::size_t count) const {
    if (reports_) {
        shared_->stage = stage;
        shared_->total = count;
        shared_->done = 0;
    }
    poll();
}

void Runner::advance() const {
    if (reports_) ++shared_->done;
    poll();
}

void Runner::for_each(std::string_view stage, std::size_t count, const Task& task) const {
    begin(stage, count);
    const auto run = [&](std::size_t item, std::size_t worker) {
        task(item, worker);
        advance();
    };
    if (workers_ == 1 || count == 1) {
        for (std::size_t item = 0; item < count; ++item) run(item, 0);
        return;
    }
    // Items are handed out in order, so a list that starts with its largest items ends evenly.
    std::atomic<std::size_t> next = 0;
    Handover start;
    Handover end;
    const auto work = [&](const auto&) {
        start.take();
        run(next++, current_worker());
        end.give();
    };
    start.give();
    shared_->arena->execute(
        [&] { tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 1), work, tbb::simple_partitioner()); });
    end.take();
}

void Runner::pipeline(std::string_view stage, std::size_t count, const Task& compute,
                      const std::function<void(std::size_t)>& consume) const {
    if (workers_ == 1 || count == 1) {
        for_each(stage, count, [&](std::size_t item, std::size_t worker) {
            compute(item, worker);
            consume(item);
        });
        return;
    }
    begin(stage, count);
    std::size_t next = 0;
    const auto hand_out = [&](tbb::flow_control& flow) {
        if (next == count) flow.stop();
        return next++;
    };
    std::vector<Handover> slots(window());
    Handover consumed;
    const auto work = [&](std::size_t item) {
        slots[item % window()].take();
        compute(item, current_worker());
        advance();
        slots[item % window()].give();
        return item;
    };
    const auto finish = [&](std::size_t item) {
        consumed.take();
        slots[item % window()].take();
        consume(item);
        slots[item % window()].give();
        consumed.give();
    };
    for (Handover& slot : slots) slot.give();
    using Mode = tbb::filter_mode;
    shared_->arena->execute([&] {
        tbb::parallel_pipeline(window(), tbb::make_filter<void, std::size_t>(Mode::serial_in_order, hand_out) &
                                             tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, work) &
                                             tbb::make_filter<std::size_t, void>(Mode::serial_in_order, finish));
    });
    consumed.take();
}

}  // namespace setsift
