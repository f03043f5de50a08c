#pragma once

#include "core/import/readers/prints/tokens.h"

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// The cells of each line. The first `headLines` lines are the header, whose words may reach beyond their column.
std::vector<std::vector<std::string_view>> alignedCells(std::span<const TokenLine> lines, std::size_t headLines);

} // namespace ncv::inline import
