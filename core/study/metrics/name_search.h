#pragma once

#include "core/base/text.h"
#include "core/study/metrics/catalogue.h"

#include <optional>
#include <span>

namespace ncv::inline study {

/// The entry that all these words spell, in the singular or the plural, or null.
const KnownMetric* entryNamed(std::span<const Word> words);
/// As findMetric, for words that are known to name a metric: there "l2" alone cannot be a hyperparameter.
std::optional<MetricMatch> findMetricInItsName(std::span<const Word> words);
/// Whether a match joins "loss" to a score, as in "loss_dice" or "AUC loss". It may as well be the score of a
/// target called loss.
bool isLossOfScore(std::span<const Word> matched);

} // namespace ncv::inline study
