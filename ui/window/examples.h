#pragma once

#include "core/study/study.h"

namespace ncv::ui {

/// Five folds of a boosted classifier, scored by ROC AUC.
Study workedExample();

} // namespace ncv::ui
