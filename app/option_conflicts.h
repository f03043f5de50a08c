#pragma once

#include "app/commands.h"
#include "core/learn/prepared_run.h"
#include "core/study/plan/plan.h"

namespace ncv::app {

// What follows from several options together. Where they conflict, the functions here throw a Refusal, which is wrong
// usage.

/// Decides the format from the stated one and the extension.
void settleOutput(Output& output, const Overrides& overrides);
/// The plan with the command's options.
Plan withOptions(Plan plan, const RunCommand& command);

/// Refuses, before any fit, an option that names a model, a table or a chart that the run will not have.
void checkAgainstRun(const RunCommand& command, const PreparedRun& run);

} // namespace ncv::app
