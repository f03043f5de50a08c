#pragma once

#include "core/import/readers/logs/log_line.h"

#include <span>
#include <string_view>
#include <vector>

namespace ncv {

/// Marks the lines that libraries print in a fixed layout: the bars of Keras and tqdm, the rounds of LightGBM, XGBoost
/// and CatBoost, and the candidates of Optuna, scikit-learn and mlr. Gives mlr's resampling lines their fold and
/// labels.
void recogniseToolOutput(std::span<LogLine> lines);

/// Whether it is what a checkpoint or an early-stopping callback says after an epoch.
bool tellsOfImprovement(std::string_view text);

/// The scores on a line of LightGBM or XGBoost such as "[7] train-auc:0.9 valid-auc:0.8", for the last set that it
/// names, which is the one that these libraries watch. Empty for any other line.
std::vector<LabelledValue> watchedScoresOfRound(const LogLine& line);

} // namespace ncv
