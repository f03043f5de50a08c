#pragma once

#include "core/base/diagnostic.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <QString>

#include <optional>

namespace ncv::ui {

/// Writes the report and every table, chart, paragraph and reference under fixed names. A file whose content would not
/// change is left alone, and one that an earlier call wrote and that no longer applies is removed.
std::optional<Diagnostic> writePaperFolder(const Study& study, const Analysis& analysis, const QString& path);

} // namespace ncv::ui
