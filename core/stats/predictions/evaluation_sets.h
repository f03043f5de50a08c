#pragma once

#include "core/stats/predictions/pooled.h"
#include "core/study/study.h"

#include <vector>

namespace ncv::inline stats {

/// The pooled figures of each subgroup's rows. One with under 5 rows of either class has counts only. A baseline is
/// left out.
std::vector<Subgroups> subgroupsOf(const Study& study, const std::vector<PooledModel>& models);

/// With the measures and the threshold that each model has in `models`.
std::vector<ValidationAnalysis> validationsOf(const Study& study, const std::vector<PooledModel>& models);

} // namespace ncv::inline stats
