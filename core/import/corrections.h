#pragma once

#include "core/base/place.h"
#include "core/table/grid.h"

#include <span>
#include <string>

namespace ncv::inline import {

/// Other text for a cell, which the user typed in the review. The source itself stays as it is.
struct Correction {
    Place place; ///< With its source.
    std::string before;
    std::string after; ///< Empty to leave the cell empty.

    /// What stands in the corrected cell. A list would close up around an empty one, and lose a fold.
    std::string newText() const { return after.empty() ? "NA" : after; }

    bool operator==(const Correction&) const = default;
};

/// The grid with those of the corrections that lie in it. It has a note on each, and accounts for the old text.
Grid corrected(Grid grid, std::span<const Correction> corrections);

} // namespace ncv::inline import
