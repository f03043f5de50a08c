#pragma once

#include "core/study/study.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// What new scores did to each model's estimate on its first metric: "Ridge moves from 0.923 to 0.920; SVM is new".
/// `gone` are the models that the new scores' file no longer has.
std::string movedEstimatesText(const Study& before, const Study& after, const std::vector<std::string>& gone);

} // namespace ncv::inline report
