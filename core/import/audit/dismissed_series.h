#pragma once

#include "core/study/study.h"
#include "core/table/findings.h"

#include <vector>

namespace ncv {

/// A second look at what a reader dismissed for its name alone. A list called "max" or "class_weight" that has one
/// new score-like number for each fold may be another model's. Returns the numbers of the first such list, if any.
std::vector<Excerpt> dismissedSeries(const std::vector<Dismissal>& dismissals, const Study& study);

} // namespace ncv
