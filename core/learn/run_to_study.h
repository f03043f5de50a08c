#pragma once

#include "core/learn/run_results.h"
#include "core/study/study.h"

namespace ncv {

/// A model for each of the recipe's, with the record and the notes of the run.
Study studyOfRun(const RunInputs& inputs, const RunResults& results);

} // namespace ncv
