#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>

namespace ncv {

/// Marks the lines that a hand-written loop prints for each epoch, batch, trial or inner fold. They keep only what they
/// say of the outer fold and the model. A fold's own line stays plain, even if it names an epoch.
void markSteps(std::span<LogLine> lines);

} // namespace ncv
