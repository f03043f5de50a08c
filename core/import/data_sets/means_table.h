#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"

#include <optional>

namespace ncv::inline import {

/// A table with one mean for each data set and model, in any of its three layouts.
struct MeansTable {
    Frame frame; ///< Without the spreads in its cells.
    Mapping mapping;
};

/// Absent if the frame is no such table. Throws a Refusal.
std::optional<MeansTable> readAsMeans(const Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
