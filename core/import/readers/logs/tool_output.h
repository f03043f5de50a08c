#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>

namespace ncv {

/// Marks the lines that libraries print in a fixed layout: the bars of Keras and tqdm, the rounds of LightGBM, XGBoost
/// and CatBoost, and the candidates of Optuna, scikit-learn and mlr. Gives mlr's resampling lines their fold and
/// labels.
void recogniseToolOutput(std::span<LogLine> lines);

} // namespace ncv
