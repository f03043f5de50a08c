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
    // Indices are taken in order, whichever thread comes: every index below a failed one has then been started.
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
            next = count;
        }
    };
    const auto cores = static_cast<std::size_t>(tbb::info::default_concurrency());
    tbb::task_arena arena(static_cast<int>(std::min(threads.value_or(cores), cores)));
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, takeNext, tbb::simple_partitioner()); });
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace ncv
