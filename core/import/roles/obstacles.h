#pragma once

#include "core/base/diagnostic.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/mapping.h"

#include <optional>

namespace ncv::inline import {

// Whether the rows of a table, once its roles are known, are outer folds at all.

/// Why the rows are no outer folds: they are the candidates of a search, cases, or summaries.
std::optional<Diagnostic> obstacleOf(const ColumnFacts& facts, const Mapping& mapping);

} // namespace ncv::inline import
