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

// How much one column says about the outcome, judged on up to a thousand rows.

struct OutcomeColumn {
    std::size_t index = 0;
    bool holdsClasses = false;
};

/// Whether the column tells the outcome almost without error. Among many `candidates`, chance can do more.
bool givesAway(const DataTable& table, std::size_t column, OutcomeColumn outcome, std::size_t candidates);

/// The share of the outcome's variance that the column's categories, or its tenths, explain beyond chance.
double explainedShare(const DataTable& table, std::size_t column, OutcomeColumn outcome);

} // namespace ncv::inline learn
