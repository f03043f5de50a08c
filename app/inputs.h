#pragma once

#include "core/learn/prepared_run.h"
#include "core/study/study.h"
#include "core/table/source.h"

#include <string>

// The files that a command reads. Each function refuses one that cannot be read.

namespace ncv::app {

/// `file` is where the bytes are from.
Study studyIn(const Source& source, const std::string& file);

/// The table that a file argument, which may be "-", stands for in a plan.
PlannedTable tableNamed(const std::string& file);

/// Standard input can be read only once, so the loader keeps its bytes.
TableLoader tableLoader();

} // namespace ncv::app
