#include "app/progress_line.h"

#include "core/base/text.h"

#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <stop_token>
#include <utility>

namespace ncv::app {
namespace {

void writeProgress(const std::stop_token& stop, const std::function<std::string()>& text) {
    const bool isTerminal = isatty(STDERR_FILENO) != 0;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    std::chrono::milliseconds pause(isTerminal ? 300 : 10'000);
    while (!stopped.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); })) {
        std::fprintf(stderr, isTerminal ? "\r%s\033[K" : "ncv: %s\n", text().c_str());
        pause *= isTerminal ? 1 : 2;
    }
    std::fputs(isTerminal ? "\r\033[K" : "", stderr);
}

} // namespace

ProgressLine::ProgressLine(std::function<std::string()> text) : writer_(writeProgress, std::move(text)) {}

ProgressLine::ProgressLine(const char* activity)
    : ProgressLine([activity, start = std::chrono::steady_clock::now()] {
          return cat(activity, ": ", (std::chrono::steady_clock::now() - start) / std::chrono::seconds(1), " s");
      }) {}

} // namespace ncv::app
