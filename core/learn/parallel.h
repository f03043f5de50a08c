#pragma once

#include <cstddef>
#include <functional>
#include <optional>

namespace ncv::inline learn {

std::size_t availableThreads();

/// Runs `work` so that its parallel loops share this many threads, or one for each core.
void withThreads(std::optional<std::size_t> threads, const std::function<void()>& work);

/// Calls `task` for each index below `count`. A task may hold such a loop of its own, which idle threads then join. If
/// tasks throw, the exception of the lowest index is passed on, so that the outcome does not depend on the threads.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace ncv::inline learn
