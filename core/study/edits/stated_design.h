#pragma once

#include "core/base/result.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>

namespace ncv::inline study {

/// Checks the study against the stated numbers of folds and repeats, regrouping rows that have no repeat label.
Result<Study> withDesign(Study study, std::optional<std::size_t> folds, std::optional<std::size_t> repeats);

} // namespace ncv::inline study
