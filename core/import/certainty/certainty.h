#pragma once

#include "core/base/diagnostic.h"
#include "core/import/audit/audit.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/study.h"

#include <vector>

// A reading goes ahead only if the functions here find no doubt. They know no format and no reader.

namespace ncv::inline import {

/// Every fraction must be read, or explained by its name or by arithmetic.
std::vector<Diagnostic> doubtsAboutNumbers(const Audit& audit, const ReadOptions& options);

/// Every column must have its role from its whole name, from the user, or as one of siblings that are all used alike.
std::vector<Diagnostic> doubtsAboutColumns(const Interpretation& table, const ReadOptions& options);

/// The folds, models and scales must be such as a cross-validation gives.
std::vector<Diagnostic> doubtsAboutShape(const Study& study);

} // namespace ncv::inline import
