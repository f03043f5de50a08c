#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// Dismisses one or two last rows that have no label, and are the mean or the SD of those above, as a spreadsheet's
/// formulas are. Something must set them apart: a blank row, a missing fold label, or being both the mean and the SD.
void dropUnlabelledSummaries(Frame& frame);

/// Dismisses a first or last row that is the mean of the rest in every column, if its label is a word among numbered
/// folds. Without such a label it is only doubted, and only if chance would hardly do that.
void dropMeanOfTheRest(Frame& frame);

} // namespace ncv::inline import
