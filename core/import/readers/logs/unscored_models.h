#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>
#include <vector>

namespace ncv {

/// For each line, whether it is progress with scores of a model that, unlike the others in the log, has no result.
/// Left out as progress, that model would vanish from the comparison without a word.
std::vector<bool> areProgressOfUnscoredModels(std::span<const LogLine> lines);

} // namespace ncv
