#pragma once

#include "core/base/diagnostic.h"
#include "core/report/checks/check.h"
#include "core/report/data_sets/across_view.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// Names the data sets that are left out, and the models that they lack. Empty if there is none.
std::string missingModelsText(const AcrossView& view);

/// What a reader should know about the ranks.
std::vector<Diagnostic> notesAcross(const AcrossView& view);

/// The notes on the ranks of every metric, each naming its metric if there are several.
std::vector<Diagnostic> notesAcross(const Study& study, const Analysis& analysis);

std::vector<Check> checksAcross(const AcrossView& view);

} // namespace ncv::inline report
