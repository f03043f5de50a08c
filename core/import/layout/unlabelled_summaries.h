#pragma once

#include "core/import/layout/frame.h"

namespace ncv {

/// Dismisses one or two last rows that have no label, and are the mean or the SD of those above, as a spreadsheet's
/// formulas are. Something must set them apart: a blank row, a missing fold label, or being both the mean and the SD.
void dropUnlabelledSummaries(Frame& frame);

} // namespace ncv
