#pragma once

#include "core/study/predictions/measures.h"

#include <optional>

namespace ncv::inline stats {

/// Absent where the measure has no value. For RMSE, ask for MSE.
std::optional<Influence> influenceOn(const MeasuredRows& measured, Measure measure);

/// The value alone, of any measure.
std::optional<double> valueOf(const MeasuredRows& measured, Measure measure);

} // namespace ncv::inline stats
