#pragma once

#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>

namespace ncv::inline stats {

/// The half-width of the recommended interval, in its symmetric form, if the model's design were run `factor` times as
/// often and the SD stayed as it is. Without a factor, its limit for endless repeats, which only more data can get
/// below. The model must have an SD and a test/train ratio.
double plannedHalfWidth(const ModelAnalysis& model, const Settings& settings, double level,
                        std::optional<std::size_t> factor);

} // namespace ncv::inline stats
