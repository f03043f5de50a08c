#pragma once

#include "core/import/layout/frame.h"
#include "core/study/study.h"

namespace ncv::inline import {

/// Whether this is the summary table of our own CSV.
bool isExportedSummary(const Frame& frame);
/// Restores from our own CSV's summary table what the fold table cannot hold: directions, the design, the level and the
/// title.
void restoreSettings(Study& study, const Frame& summary);

} // namespace ncv::inline import
