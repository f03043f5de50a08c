#pragma once

#include "core/base/diagnostic.h"
#include "core/import/predictions/prediction_cases.h"

#include <vector>

namespace ncv::inline import {

/// What the identifiers of a model's rows turned out to be.
enum class IdUse { None, Rows, Groups };

/// Sorts the folds, and the cases by repeat and then by identifier, or else by fold. Rows that recur are taken for
/// repeats or for groups where that explains them; otherwise they are refused, as are the rows of a search's
/// candidates.
IdUse putInOrder(ModelCases& model, std::vector<Diagnostic>& notes);

} // namespace ncv::inline import
