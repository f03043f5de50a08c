#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// Deals with rows of delimited text that have more cells than their header, and so have shifted cells.
/// Repairs the frame where the cause is known, and otherwise sets its defect. The frame's names must still be indexed
/// by the grid's columns.
void handleLongRows(Frame& frame);

} // namespace ncv::inline import
