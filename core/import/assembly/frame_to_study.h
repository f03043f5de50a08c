#pragma once

#include "core/base/diagnostic.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/study.h"

#include <vector>

namespace ncv {

/// Reads every cell that the mapping gives a role, adding to `notes` what it converted. Refuses at the first
/// cell that is not valid, unless told to keep those, and at a fold that is given twice.
Study studyOf(const Frame& frame, const Mapping& mapping, const ReadOptions& options, std::vector<Diagnostic>& notes);

} // namespace ncv
