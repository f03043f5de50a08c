#pragma once

#include "core/import/readers/logs/log_line.h"
#include "core/table/grid.h"

#include <cstddef>
#include <optional>
#include <span>

namespace ncv {

struct LogTable {
    Grid grid;
    std::size_t scoredRows = 0; ///< Those with a score that is neither a training nor an inner one.
};

/// A row for each fold and model, with findings on the log's other numbers. Absent if no line gives a score.
std::optional<LogTable> tableOfLog(std::span<const LogLine> lines);

} // namespace ncv
