#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>
#include <string_view>
#include <vector>

namespace ncv {

/// Parses every line, and tells from its neighbours what it is there for. The result points into the lines' text.
std::vector<LogLine> parseLog(std::span<const std::string_view> texts);

/// "Fold 1: 0.85", where the fold is all that labels the number.
bool hasFoldAndOneBareFraction(const LogLine& line);

} // namespace ncv
