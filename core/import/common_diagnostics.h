#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"

namespace ncv {

// What several readers have to say alike.

/// The input has means, but not the scores of the folds.
Diagnostic onlySummaries();
/// A printer left out rows at this place.
Diagnostic rowsCutAt(Place place);
Diagnostic hiddenColumnsNote();
/// Offers to name the column of outer scores.
Choice namingTheOuterColumn();

} // namespace ncv
