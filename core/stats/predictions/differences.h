#pragma once

#include "core/stats/predictions/pooled.h"
#include "core/study/study.h"

#include <vector>

namespace ncv {

/// On the first measure that both models of a pair have.
std::vector<PooledDifference> differencesAmong(const std::vector<PooledModel>& models, const Study& study);

} // namespace ncv
