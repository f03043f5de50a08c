#pragma once

#include "core/base/text.h"
#include "core/study/metrics/catalogue.h"

#include <optional>
#include <span>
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

/// The entry that all these words spell, in the singular or the plural, or null.
const KnownMetric* entryNamed(std::span<const Word> words);
/// As findMetric, for words that are known to name a metric: there "l2" alone cannot be a hyperparameter.
std::optional<MetricMatch> findMetricInItsName(std::span<const Word> words);
/// Whether a match joins "loss" to a score, as in "loss_dice" or "AUC loss". It may as well be the score of a
/// target called loss.
bool isLossOfScore(std::span<const Word> matched);

} // namespace ncv::inline study
