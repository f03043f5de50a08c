#pragma once

#include <stop_token>

namespace ncv {

/// While one exists, reading on this thread ends with an error soon after a stop is requested. It is kept
/// per thread, so that the token need not pass through every reader.
class CancellationScope {
public:
    explicit CancellationScope(std::stop_token token);
    ~CancellationScope();
    CancellationScope(const CancellationScope&) = delete;
    CancellationScope& operator=(const CancellationScope&) = delete;

private:
    std::stop_token previous_;
};

/// Throws a refusal if a stop was requested through this thread's innermost scope.
void refuseIfCancelled();

/// The token of this thread's innermost scope, for work that moves to another thread.
std::stop_token currentStopToken();

} // namespace ncv
