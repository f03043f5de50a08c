#pragma once

#include "core/study/study.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"

class QWidget;

namespace ncv::ui {

/// Puts a run's results into the document as one undo step, and keeps how the study is shown. After a run on the same
/// folds, it asks whether the study's other models stay.
void adoptRun(Document& document, Banner& banner, Study run, QWidget* parent);

} // namespace ncv::ui
