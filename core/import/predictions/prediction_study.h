#pragma once

#include "core/base/diagnostic.h"
#include "core/import/predictions/prediction_cases.h"
#include "core/import/read_options.h"
#include "core/study/study.h"

#include <vector>

namespace ncv::inline import {

struct PredictionStudy {
    Study study;
    std::vector<Diagnostic> notes;
    std::vector<Diagnostic> questions;
};

/// Throws a Refusal that names the row, for a cell that is not what its column holds and for truths that disagree.
PredictionStudy studyOfTables(const std::vector<PredictionTable>& tables, const ReadOptions& options);

} // namespace ncv::inline import
