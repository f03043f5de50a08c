#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/learn/run_options.h"
#include "core/learn/run_to_study.h"
#include "core/learn/search.h"
#include "core/learn/splits/splits.h"
#include "core/study/study.h"

#include <vector>

namespace ncv {

/// False for a run that is too large for the limit on predictions.
bool keepsPredictions(const EncodedData& data, const Recipe& recipe, const RunOptions& options);

/// What the refitted model gives for each of these rows.
std::vector<double> predictionsOn(const EncodedData& data, const RowSet& rows, const SearchResult& refitted);

/// Gives the study's models their out-of-fold rows, or its run a note that there are none.
void addPredictions(Study& study, const RunInputs& inputs, const RunResults& results);

} // namespace ncv
