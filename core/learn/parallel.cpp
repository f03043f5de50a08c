#include "core/learn/parallel.h"

#include "core/base/cancellation.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

namespace ncv {

void forEachInParallel(std::size_t count, std::optional<std::size_t> threads, const std::stop_token& stop,
                       const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);

    // Each call takes the next index from a counter, whatever TBB passes to it. When a task fails, every lower index
    // has therefore been started, and the lowest failure is the same with any number of threads.
    const auto takeNext = [&](std::size_t /*turn*/) {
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

    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
    const std::size_t threadCount = std::min(threads.value_or(cores), cores);
    tbb::task_arena arena(static_cast<int>(threadCount));
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, takeNext, tbb::simple_partitioner()); });

    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace ncv
