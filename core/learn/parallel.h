#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>

namespace ncv {

/// Calls `task` for each index below `count`, on one thread for each core unless told otherwise. If tasks throw,
/// the exception of the lowest index is passed on, so that the outcome does not depend on the threads.
void forEachInParallel(std::size_t count, std::optional<std::size_t> threads, const std::stop_token& stop,
                       const std::function<void(std::size_t)>& task);

} // namespace ncv
