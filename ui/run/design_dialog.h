#pragma once

#include "ui/run/plan_draft.h"

class QWidget;

namespace ncv::ui {

/// Lets the user change the metrics, the folds, the steps and the grids. The draft's table must have been read.
void editDesign(PlanDraft& draft, QWidget* parent);

} // namespace ncv::ui
