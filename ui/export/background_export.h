#pragma once

#include "core/base/diagnostic.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "ui/render/render.h"

#include <QString>

#include <optional>

class QWidget;

namespace ncv::ui {

/// As exportToFile, but off the window's thread. If it takes a while, a dialog shows that and offers to cancel.
/// Qt Charts draws into a PDF as it is written, so that stays on the window's thread.
std::optional<Diagnostic> exportInBackground(Study study, Analysis analysis, const ExportRequest& request,
                                             const QString& path, QWidget* window);

} // namespace ncv::ui
