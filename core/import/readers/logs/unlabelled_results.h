#pragma once

#include "core/import/readers/logs/log_line.h"
#include "core/table/grid.h"

#include <optional>
#include <span>

namespace ncv {

/// Reads lines such as "Fold done: net 3 0.84 0.79 12.5", of which one closes the progress of each fold. The columns of
/// their numbers have no names, so the user is asked which is the score.
std::optional<Grid> readUnlabelledResults(std::span<const LogLine> lines);

} // namespace ncv
