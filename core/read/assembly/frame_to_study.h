#pragma once

#include "core/read/roles/mapping.h"

namespace ncv {

/// Reads every cell that the mapping gives a role, adding to `notes` what it converted. Refuses at the first
/// cell that is not valid, unless told to keep those, and at a fold that is given twice.
Study studyOf(const Frame& frame, const Mapping& mapping, const ReadOptions& options, std::vector<Note>& notes);

} // namespace ncv
