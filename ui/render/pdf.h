#pragma once

#include "core/base/result.h"
#include "core/report/report.h"

#include <QByteArray>
#include <QPageSize>

class QPagedPaintDevice;

namespace ncv::ui {

enum class Paper { A4, Letter };

/// Letter where the locale's country uses it.
Paper localPaper();
QPageSize pageSizeOf(Paper paper);
/// Without fonts Qt draws black boxes and reports nothing.
std::optional<Error> missingFonts();
/// Needs a QApplication. `foldsCsv` travels inside the PDF as an attached file.
Result<QByteArray> toPdf(const Report& report, Paper paper, const std::string& foldsCsv);
/// Lays the report out for the device's page, and paints every page. False if the device cannot be painted on.
bool printReport(const Report& report, QPagedPaintDevice& device);

} // namespace ncv::ui
