#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <optional>

namespace ncv::inline import {

/// Which column of a table of predictions is what. Absent if it has no truth, or nothing that a model gave.
std::optional<Mapping> guessPredictionMapping(const Frame& frame, const ReadOptions& options);

/// Whether the user has named a column that only predictions have, or one that only fold scores have.
bool choosesPredictions(const ReadOptions& options);
bool choosesFoldScores(const ReadOptions& options);

} // namespace ncv::inline import
