#pragma once

#include "core/learn/prepared_run.h"

// What can be doubted only once the rows are encoded. Each throws a Refusal.

namespace ncv::inline learn {

/// Asks about an existing score that ranks the rows worse than chance, as one does whose high values mean health.
void doubtDirectionOfScores(const PreparedRun& run);

/// Refuses a validation table that holds many of the rows that the models are fitted on.
void refuseSharedRows(const PreparedRun& run, const Validation& validation);

} // namespace ncv::inline learn
