#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"

namespace ncv {

// Diagnostics that several parts of the import give.

/// The input has means, but not the scores of the folds.
Diagnostic onlySummaries();
/// A printer left out rows at this place.
Diagnostic rowsCutAt(Place place);
/// A printer left out columns.
Diagnostic hiddenColumnsNote();
/// Offers to name the column of outer scores.
Choice namingTheOuterColumn();

} // namespace ncv
