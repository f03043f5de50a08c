#pragma once

#include <functional>
#include <string>
#include <thread>

namespace ncv::app {

/// While it lives, keeps a line of progress on a terminal. A log gets a line now and then, so that long work is never
/// silent. Nothing else may be told meanwhile.
class ProgressLine {
public:
    /// `text` is called from another thread.
    explicit ProgressLine(std::function<std::string()> text);
    /// For work whose length is not known: "Reading: 3 s".
    explicit ProgressLine(const char* activity);

private:
    std::jthread writer_;
};

} // namespace ncv::app
