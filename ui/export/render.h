#pragma once

#include "core/report/build_report.h"
#include "core/report/csv_writer.h"
#include "ui/export/pdf.h"

// The one route from a study to the bytes of a file, for the window and the command line alike.
namespace ncv::ui {

enum class Format { Text, Json, Csv, Pdf };

std::optional<Format> formatOfExtension(std::string_view extension);
/// Whether render() needs a QApplication for it.
bool isGraphic(Format format);

struct ExportRequest {
    Format format = Format::Text;
    std::optional<TableKind> table; ///< Only that table.
    ReportOptions report;
    std::optional<Paper> paper;
};

/// Refuses a study with invalid cells or no scores.
Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request);

} // namespace ncv::ui
