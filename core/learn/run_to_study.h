#pragma once

#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/run_options.h"
#include "core/learn/search.h"
#include "core/learn/splits/splits.h"
#include "core/study/study.h"

#include <vector>

namespace ncv {

/// What a run worked on. It owns nothing.
struct RunInputs {
    const DataFile& file;
    const RunOptions& options;
    const EncodedData& data;
    const Recipe& recipe;
    const std::vector<RowSet>& outerFolds;
};

/// By outer fold, then by learner. The last is the search on all rows.
using RunResults = std::vector<std::vector<SearchResult>>;

/// A model for each learner, with the record and the notes of the run.
Study studyOfRun(const RunInputs& inputs, const RunResults& results);

} // namespace ncv
