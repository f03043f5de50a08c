#pragma once

#include "core/base/diagnostic.h"
#include "core/import/readers/logs/log_line.h"

#include <optional>
#include <span>
#include <vector>

namespace ncv {

enum class EpochChoice { Last, Best };

struct ChosenEpochs {
    std::vector<LogLine> lines; ///< The log's, and after each chosen epoch a plain one with its held-out scores.
    Diagnostic note;            ///< Says which epochs these are.
};

/// Lets one epoch of each training run stand for its fold. Absent if the epochs have no held-out scores, or if the best
/// is wanted and no score has a known direction.
std::optional<ChosenEpochs> chooseEpochs(std::span<const LogLine> lines, EpochChoice choice);

} // namespace ncv
