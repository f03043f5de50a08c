#pragma once

#include "core/study/plan/plan.h"

#include <vector>

namespace ncv::inline learn {

/// The output above which a row is called positive, halfway between two that occur. `truth` is 0 or 1, and has both.
double cutFor(ThresholdRule rule, std::vector<double> outputs, std::vector<double> truth);

} // namespace ncv::inline learn
