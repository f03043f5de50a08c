#pragma once

#include "core/import/layout/frame.h"

namespace ncv {

/// Moves rows such as "Mean" and "SD" from the frame's rows to what it skipped. The frame's names are still
/// indexed by the grid's columns.
void dropSummaryRows(Frame& frame);

} // namespace ncv
