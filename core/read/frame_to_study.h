#pragma once

#include "core/read/mapping.h"

namespace ncv {

/// Reads every cell that the mapping gives a role, adding to `notes` what it converted. Refuses at the first
/// cell that is not valid, and at a fold that is given twice.
Study studyOf(const Frame& frame, const Mapping& mapping, std::vector<Note>& notes);

} // namespace ncv
