#pragma once

#include "core/read/layout/frame.h"

namespace ncv {

/// Joins tables with the same columns into one whose first column, "model", holds each one's title.
std::vector<Frame> stackedByTitle(std::vector<Frame> frames);

} // namespace ncv
