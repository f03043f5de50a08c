#pragma once

#include "core/read/formats/grid.h"
#include "core/read/formats/logs/log_line.h"

namespace ncv {

/// Gathers the values of a log's lines into a row for each fold and model. Absent if no line gives a score.
std::optional<Grid> tableOfLog(std::span<const LogLine> lines);

} // namespace ncv
