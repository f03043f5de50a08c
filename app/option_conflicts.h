#pragma once

#include "app/commands.h"

namespace ncv::app {

// What follows from several options together. Where they conflict, these throw a Refusal, which is wrong usage.

/// Decides the format from the stated one and the extension.
void settleOutput(Output& output, const Overrides& overrides);
/// Passes on to the run the options that both commands have.
void settleRun(RunCommand& command);

} // namespace ncv::app
