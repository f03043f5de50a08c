#pragma once

#include "core/learn/run_results.h"
#include "core/study/study.h"

namespace ncv {

/// False for a run that is too large for the limit on predictions.
bool keepsPredictions(const RunInputs& inputs);

/// Gives the study's models their out-of-fold rows, or its run a note that there are none.
void addPredictions(Study& study, const RunInputs& inputs, const RunResults& results);

} // namespace ncv
