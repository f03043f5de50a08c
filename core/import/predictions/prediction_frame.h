#pragma once

#include "core/import/layout/frame.h"
#include "core/table/grid.h"

#include <memory>
#include <optional>

namespace ncv::inline import {

/// The grid as a table of predictions, if one of its first rows names a truth and what was predicted for it. No row of
/// it is taken for a summary, since a class may well be called "high" or "mean".
std::optional<Frame> predictionFrameOf(const std::shared_ptr<const Grid>& grid);

} // namespace ncv::inline import
