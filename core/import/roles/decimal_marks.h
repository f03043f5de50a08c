#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/import/roles/columns.h"
#include "core/import/roles/mapping.h"

#include <optional>
#include <vector>

namespace ncv::inline import {

struct DecimalMarks {
    std::vector<DecimalMark> byColumn;
    std::optional<Diagnostic> question;
};

/// A column's mark comes from its own numbers, then from the rest of the table, never from the locale.
DecimalMarks decimalMarksOf(const ColumnFacts& facts, const Mapping& mapping);

} // namespace ncv::inline import
