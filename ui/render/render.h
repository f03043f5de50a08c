#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/report/charts/chart.h"
#include "core/report/report.h"
#include "core/report/writers/csv_writer.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <QByteArray>
#include <QString>

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// The one route from a study to the bytes of a file, for the window and the command line alike.

namespace ncv::ui {

enum class Format { Text, Json, Csv, Markdown, Latex, Pdf, Word, Svg, Png, Study, Bibtex, Excel };

/// Also the formats' extensions, but that of text is .txt.
constexpr auto keywordsOf(Format /*any*/) {
    return std::to_array<std::string_view>(
        {"text", "json", "csv", "md", "tex", "pdf", "docx", "svg", "png", "ncv", "bib", "xlsx"});
}

std::optional<Format> formatOfExtension(std::string_view extension);
/// Whether a chart alone can be had in the format.
bool isGraphic(Format format);

struct ExportRequest {
    Format format = Format::Text;
    std::optional<TableKind> table;        ///< Only that table.
    std::optional<std::string> chart;      ///< Only that chart. Without it, SVG and PNG give the main chart.
    std::optional<std::string> chartModel; ///< The model of the chart, or of a spreadsheet.
    std::filesystem::path folder;          ///< Where a study goes, which names its tables from there.
};

/// Whether the export is a Markdown or LaTeX report with its charts as files beside it. A device or a pipe has no
/// folder for them.
bool hasChartsBeside(const ExportRequest& request, const QString& path);

/// Absent if the study has what the table needs.
std::optional<Diagnostic> obstacleToTable(TableKind table, const Study& study, const Analysis& analysis);

/// Whether the export draws anything, and so needs a QApplication. `path` is absent for standard output.
bool drawsCharts(const ExportRequest& request, const std::optional<QString>& path);

/// Refuses a study with invalid cells or no scores, unless the format is the study file. Markdown and LaTeX come
/// without charts.
Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request);

/// Writes what render() gives to a file. A report in Markdown or LaTeX then has its charts, as files beside it.
std::optional<Diagnostic> exportToFile(const Study& study, const Analysis& analysis, const ExportRequest& request,
                                       const QString& path);
/// The format must be graphic.
Result<QByteArray> render(const Chart& chart, Format format);

/// Writes a Markdown or LaTeX report, with its charts as files beside it. It replaces only the figures of an earlier
/// report at that path. If another file has one of their names, the figures are named otherwise.
std::optional<Diagnostic> writeWithCharts(const Report& report, Format format, const QString& path);

/// Writes the report and every table, chart, paragraph and reference under fixed names. A file whose content would not
/// change is left alone, and one that an earlier call wrote and that no longer applies is removed.
std::optional<Diagnostic> writePaperFolder(const Study& study, const Analysis& analysis, const QString& path);

} // namespace ncv::ui
