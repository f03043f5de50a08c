#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>
#include <string_view>

namespace ncv {

/// Marks the lines that libraries print in a fixed layout: the bars of Keras and tqdm, the rounds of LightGBM, XGBoost
/// and CatBoost, and the candidates of Optuna, scikit-learn and mlr. Gives mlr's resampling lines their fold and
/// labels.
void recogniseToolOutput(std::span<LogLine> lines);

/// Whether it is what a checkpoint or an early-stopping callback says after an epoch.
bool tellsOfImprovement(std::string_view text);

} // namespace ncv
