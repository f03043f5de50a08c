#pragma once

#include "core/engine/search.h"

namespace ncv {

/// What a run worked on. It owns nothing.
struct RunInputs {
    const DataFile& file;
    const RunOptions& options;
    const Dataset& data;
    const Recipe& recipe;
    const std::vector<RowSet>& outerFolds;
};

/// By outer fold, then by learner. The last is the search on all rows.
using RunResults = std::vector<std::vector<SearchResult>>;

/// A model for each learner, with the record and the notes of the run.
Study studyOfRun(const RunInputs& inputs, const RunResults& results);

} // namespace ncv
