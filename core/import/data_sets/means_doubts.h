#pragma once

#include "core/import/layout/frame.h"

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

// A paper's table of means has more than means: gains, times and sizes stand beside the models and under the data sets.

/// "Improv.", "Δ vs. Ours", "Params (M)". A model or a data set may have such a name too, so it only raises a question.
bool soundsDerived(std::string_view name);

/// The labels, in `labelColumn`, of those last rows that sound derived, or whose scores are of another kind than all
/// those above: beyond 1, or negative.
std::set<std::string> doubtfulLastRows(const Frame& frame, std::size_t labelColumn,
                                       const std::vector<std::size_t>& scoreColumns);

} // namespace ncv::inline import
