#pragma once

#include "core/import/layout/frame.h"

#include <vector>

namespace ncv {

/// Joins tables with the same columns into one whose first column, "model", holds each one's title.
std::vector<Frame> stackedByTitle(std::vector<Frame> frames);

} // namespace ncv
