#pragma once

#include "core/import/layout/frame.h"

#include <vector>

namespace ncv::inline import {

/// Joins neighbouring tables that have titles and the same columns. A new first column holds each table's title, and is
/// named "model", "dataset", "metric" or "repeat" after what the titles name.
std::vector<Frame> stackedByTitle(std::vector<Frame> frames);

} // namespace ncv::inline import
