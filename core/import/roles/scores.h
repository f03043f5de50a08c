#pragma once

#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/keys.h"

namespace ncv::inline import {

// The two ways in which a table has its scores.

/// Each name says what its column measures: "inner_auc", "Test RMSE".
Claims claimNamedScores(const ColumnFacts& facts, const Keys& keys, const Columns& scores);

/// The names are those of models, or of metrics that we do not know, and every column is an outer score.
Claims claimSiblings(const ColumnFacts& facts, const Keys& keys, const Columns& siblings);

} // namespace ncv::inline import
