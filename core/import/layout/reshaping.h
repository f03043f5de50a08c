#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

// Brings a table into the one shape that the role guesser knows: a row for each fold.
namespace ncv::inline import {

/// Whether each fold has a row or a column.
Orientation guessOrientation(const Frame& frame);
/// Makes a row of each fold's column, and names the new columns after the old rows.
Frame transposed(const Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
