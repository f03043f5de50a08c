#pragma once

#include "core/study/study.h"

#include <string>

namespace ncv {

/// What new scores did to each model's estimate on its first metric: "Gradient boosting 0.923 to 0.920; SVM is new".
std::string movedEstimatesText(const Study& before, const Study& after);

} // namespace ncv
