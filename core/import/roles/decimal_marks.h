#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/mapping.h"

#include <optional>
#include <vector>

namespace ncv::inline import {

/// A column's mark comes from its own numbers, then from the rest of the table, never from the locale.
void settleDecimalMarks(const ColumnFacts& facts, Mapping& mapping);

} // namespace ncv::inline import
