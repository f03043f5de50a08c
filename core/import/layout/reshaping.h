#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

// Brings a table into the one shape that the role guesser knows: a row for each fold.
namespace ncv {

Orientation guessOrientation(const Frame& frame);
/// Makes a row of each fold's column, and names the new columns after the old rows.
Frame transposed(const Frame& frame);
/// Gives each item of cells such as "[0.97, 0.94, 1.0]" a row. Other frames are returned as they are.
Frame withListsExpanded(Frame frame);

} // namespace ncv
