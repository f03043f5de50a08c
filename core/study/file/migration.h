#pragma once

#include "core/study/study.h"

namespace ncv {

/// Completes a study that was read from a file of an earlier format.
void migrateFromFormat1(Study& study);

} // namespace ncv
