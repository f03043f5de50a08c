#include "core/learn/parallel.h"

#include "core/base/cancellation.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <stop_token>
#include <thread>
#include <vector>

namespace ncv::inline learn {

namespace {

#ifdef __SANITIZE_THREAD__
/// ThreadSanitizer cannot see how the system's TBB hands work over, and would take each handover for a race.
void callInParallel(std::size_t times, const std::function<void()>& call) {
    const auto callRepeatedly = [&](std::size_t count) {
        for (std::size_t turn = 0; turn < count; ++turn) {
            call();
        }
    };
    const std::jthread other(callRepeatedly, times / 2);
    callRepeatedly(times - times / 2);
}
#else
void callInParallel(std::size_t times, const std::function<void()>& call) {
    const auto takeTurn = [&](std::size_t /*turn*/) { call(); };
    // A thread that waits here must not take up a long task of an outer loop, which would hold this loop's memory.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(std::size_t{0}, times, takeTurn, tbb::simple_partitioner()); });
}
#endif

} // namespace

std::size_t availableThreads() {
    return static_cast<std::size_t>(tbb::info::default_concurrency());
}

void withThreads(std::optional<std::size_t> threads, const std::function<void()>& work) {
    const std::stop_token stop = currentStopToken();
    tbb::task_arena arena(static_cast<int>(std::min(threads.value_or(availableThreads()), availableThreads())));
    arena.execute([&] {
        const CancellationScope scope(stop);
        work();
    });
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& task) {
    const std::stop_token stop = currentStopToken();
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);

    // Each call takes the next index from a counter. When a task fails, every lower index has therefore been started,
    // and the lowest failure is the same with any number of threads.
    const auto takeNext = [&] {
        const std::size_t index = next++;
        if (index >= count) {
            return;
        }
        const CancellationScope scope(stop);
        try {
            refuseIfCancelled();
            task(index);
        } catch (...) {
            failures[index] = std::current_exception();
            next = count; // No further task starts.
        }
    };
    callInParallel(count, takeNext);

    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace ncv::inline learn
