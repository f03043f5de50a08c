#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

#include <vector>

// Brings a table into the one shape that the role guesser knows: a row for each fold.

namespace ncv::inline import {

/// Whether each fold has a row or a column.
Orientation guessOrientation(const Frame& frame);
/// Makes a row of each fold's column, and names the new columns after the old rows.
Frame transposed(const Frame& frame, const ReadOptions& options);

/// Gives each item of cells such as "[0.97, 0.94, 1.0]" a row, and numbers these rows in a new column "fold".
/// A frame without lists of scores is returned as it is.
Frame withListsExpanded(Frame frame);

/// Where one level of names such as "iris~svm" is that of data sets, the frame with a block of rows for each, and a
/// column that names them. Otherwise the frame as it is.
Frame withDataSetsDown(Frame frame);

/// The frame with only the number of each cell such as "0.84 ± 0.02", "0.84 (2)" or "0.84*". The rest is dismissed.
Frame withoutSpreads(const Frame& frame);

/// Joins neighbouring tables that have titles and the same columns. A new first column holds each table's title, and is
/// named "model", "dataset", "metric" or "repeat" after what the titles name.
std::vector<Frame> stackedByTitle(std::vector<Frame> frames);

} // namespace ncv::inline import
