#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <vector>

namespace ncv::inline import {

/// The table that the user most likely means, or all that hold scores if every sheet is asked for. Throws a Refusal.
std::vector<Interpretation> chooseTables(const std::vector<Frame>& frames, const ReadOptions& options);

} // namespace ncv::inline import
