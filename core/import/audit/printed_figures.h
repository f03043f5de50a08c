#pragma once

#include "core/base/diagnostic.h"
#include "core/study/study.h"
#include "core/table/findings.h"

#include <vector>

namespace ncv::inline import {

// Figures that a source gives for whole series, set beside the study that was read from it.

/// Puts each non-nested score into its series. Returns those whose series the source does not tell.
std::vector<PrintedFigure> takeNonNestedScores(Study& study, const std::vector<PrintedFigure>& figures);

/// A note for each printed mean or SD that is not that of any series which it could be about.
std::vector<Diagnostic> disagreements(const Study& study, const std::vector<PrintedFigure>& figures);

} // namespace ncv::inline import
