#pragma once

#include "core/study/metrics/catalogue.h"

#include <string_view>

namespace ncv::inline study {

/// The entry of the catalogue that has exactly this spelling, or null.
const KnownMetric* entrySpelled(std::string_view spelling);
/// What a study file stores for the entry.
std::string_view idOf(const KnownMetric& entry);
/// True for a metric such as the calibration slope, which is best at one value and so has no direction.
bool isBestAtTarget(std::string_view id);
/// True for a spelling that as often names a hyperparameter, a model or a variable: "l2", "huber", "lift".
bool isAmbiguousSpelling(std::string_view word);

} // namespace ncv::inline study
