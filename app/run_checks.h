#pragma once

#include "app/commands.h"
#include "core/learn/prepared_run.h"

namespace ncv::app {

/// Refuses, before any fit, an option that names a model, a table or a chart that the run will not have.
void checkAgainstRun(const RunCommand& command, const PreparedRun& run);

} // namespace ncv::app
