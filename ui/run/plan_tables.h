#pragma once

#include "core/base/result.h"
#include "core/study/plan/plan.h"
#include "core/table/source.h"

namespace ncv::ui {

/// From its file or, for an example, from within the program. For the window and the command line alike.
Result<Source> loadPlannedTable(const PlannedTable& table);

} // namespace ncv::ui
