#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

namespace ncv::inline import {

// Tells rows such as "Mean" and "SD" from folds. The label alone is no evidence, since SE is also Sweden and Max a
// name: it is weighed with the other labels, with the row's position, and with arithmetic.

/// Dismisses the rows that are summaries, and lists the labels of those that may or may not be. The frame's names are
/// still indexed by the grid's columns.
void dropSummaryRows(Frame& frame);

/// Drops or keeps the doubtful rows as the user has said, and asks about the others, which stay.
void settleDoubtfulRows(Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
