#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/table/grid.h"

#include <memory>
#include <optional>

namespace ncv::inline import {

/// The grid as a table of predictions, if one of its first rows names a truth and what was predicted for it. No row of
/// it is taken for a summary, since a class may well be called "high" or "mean".
std::optional<Frame> predictionFrameOf(const std::shared_ptr<const Grid>& grid);

/// Which column of a table of predictions is what. Absent if it has no truth, or nothing that a model gave.
std::optional<Mapping> guessPredictionMapping(const Frame& frame, const ReadOptions& options);

/// Whether the user has named a column that only predictions have, or one that only fold scores have.
bool choosesPredictions(const ReadOptions& options);
bool choosesFoldScores(const ReadOptions& options);

} // namespace ncv::inline import
