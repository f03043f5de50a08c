#include "core/engine/parallel.h"

#include "core/base/cancellation.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace ncv {

void forEachInParallel(std::size_t count, std::optional<std::size_t> threads, const std::stop_token& stop,
                       const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::exception_ptr> failures(count);
    const auto work = [&] {
        const CancellationScope scope(stop);
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                refuseIfCancelled();
                task(index);
            } catch (...) {
                failures[index] = std::current_exception();
                next = count;
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 <
               std::min<std::size_t>(threads.value_or(std::thread::hardware_concurrency()), count)) {
            helpers.emplace_back(work);
        }
        work();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) {
            std::rethrow_exception(failure);
        }
    }
}

} // namespace ncv
