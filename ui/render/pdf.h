#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/report/report.h"
#include "core/study/presentation.h"
#include "core/study/study.h"

#include <QByteArray>
#include <QPageSize>

#include <optional>
#include <string>

class QPagedPaintDevice;

namespace ncv::ui {

/// The study's own choice, or else Letter where the locale's country uses it.
Paper paperOf(const Study& study);
QPageSize pageSizeOf(Paper paper);
/// Without fonts Qt draws black boxes and reports nothing.
std::optional<Diagnostic> missingFonts();
/// Needs a QApplication. `foldsCsv` travels inside the PDF as an attached file.
Result<QByteArray> toPdf(const Report& report, Paper paper, const std::string& foldsCsv);
/// Lays the report out for the device's page, and paints every page. False if the device cannot be painted on.
bool printReport(const Report& report, QPagedPaintDevice& device);

} // namespace ncv::ui
