#include "core/base/cancellation.h"

#include "core/base/codes.h"
#include "core/base/result.h"

#include <utility>

namespace ncv {
namespace {

thread_local std::stop_token currentToken;

} // namespace

CancellationScope::CancellationScope(std::stop_token token)
    : previous_(std::exchange(currentToken, std::move(token))) {}

CancellationScope::~CancellationScope() {
    currentToken = previous_;
}

void refuseIfCancelled() {
    if (currentToken.stop_requested()) {
        throw Refusal(codes::cancelled, "Cancelled.");
    }
}

std::stop_token currentStopToken() {
    return currentToken;
}

} // namespace ncv
