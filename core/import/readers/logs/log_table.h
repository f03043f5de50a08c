#pragma once

#include "core/import/readers/logs/log_line.h"
#include "core/table/grid.h"

#include <optional>
#include <span>

namespace ncv {

/// Gathers the values of a log's lines into a row for each fold and model. Absent if no line gives a score.
std::optional<Grid> tableOfLog(std::span<const LogLine> lines);

} // namespace ncv
