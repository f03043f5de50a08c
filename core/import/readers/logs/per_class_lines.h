#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>

namespace ncv {

/// Sets aside the lines that are about single classes or features, and the rows of confusion matrices.
void markPerClassLines(std::span<LogLine> lines);

} // namespace ncv
