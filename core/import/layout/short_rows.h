#pragma once

#include "core/import/layout/frame.h"

namespace ncv::inline import {

/// In a table that was copied from a web page, a row under a merged cell lacks that cell, so its others lie too far
/// left. Moves them back where their kinds show it. If they do not, the frame gets a defect.
void handleShortRows(Frame& frame);

} // namespace ncv::inline import
