#include "core/base/cancellation.h"

#include "core/base/codes.h"
#include "core/base/result.h"

#include <utility>

namespace ncv {
namespace {

thread_local std::stop_token current;

} // namespace

CancellationScope::CancellationScope(std::stop_token token) : previous_(std::exchange(current, std::move(token))) {}

CancellationScope::~CancellationScope() {
    current = previous_;
}

void refuseIfCancelled() {
    if (current.stop_requested()) {
        throw Refusal(codes::cancelled, "Cancelled.");
    }
}

} // namespace ncv
