#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_file.h"
#include "core/study/plan/plan.h"

#include <cstddef>
#include <vector>

namespace ncv::inline learn {

/// What in the columns would make the run's figures wrong if it is as it seems. Each is a question whose place names
/// its column. Its first choice is the proposal, and any of them settles it.
std::vector<Diagnostic> doubtsAboutColumns(const DataFile& file, const Plan& plan, const ColumnUses& uses,
                                           ProblemType problem);

/// Whether the value is 99, -999 or the like.
bool isMissingCode(double value);

/// Whether the column looks like an identifier, and its values recur.
bool suggestsGroups(const DataFile& file, std::size_t column);

} // namespace ncv::inline learn
