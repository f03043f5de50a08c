#pragma once

#include "app/commands.h"
#include "core/study/plan/plan.h"

namespace ncv::app {

// What follows from several options together. Where they conflict, the functions here throw a Refusal, which is wrong
// usage.

/// Decides the format from the stated one and the extension.
void settleOutput(Output& output, const Overrides& overrides);
/// The plan with the command's options.
Plan withOptions(Plan plan, const RunCommand& command);

} // namespace ncv::app
