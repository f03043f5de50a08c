#pragma once

#include "core/study/study.h"

namespace ncv::ui {

/// Five folds of a boosted classifier, scored by ROC AUC.
Study workedExample();
/// Runs ridge, lasso and least squares on the diabetes data.
Study diabetesExample();
/// Runs logistic regression against the baseline on the breast-cancer data.
Study breastCancerExample();

} // namespace ncv::ui
