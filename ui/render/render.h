#pragma once

#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/report/charts/chart.h"
#include "core/report/writers/csv_writer.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"

#include <QByteArray>

#include <array>
#include <optional>
#include <string>
#include <string_view>

// The one route from a study to the bytes of a file, for the window and the command line alike.
namespace ncv::ui {

enum class Format { Text, Json, Csv, Markdown, Latex, Pdf, Svg, Png, Study };

} // namespace ncv::ui

/// Also the formats' extensions, but that of text is .txt.
template <>
struct ncv::Keywords<ncv::ui::Format> {
    static constexpr std::array<std::string_view, 9> words{"text", "json", "csv", "md", "tex",
                                                           "pdf",  "svg",  "png", "ncv"};
};

namespace ncv::ui {

std::optional<Format> formatOfExtension(std::string_view extension);
/// Whether render() needs a QApplication for it.
bool isGraphic(Format format);

struct ExportRequest {
    Format format = Format::Text;
    std::optional<TableKind> table;   ///< Only that table.
    std::optional<std::string> chart; ///< Only that chart. SVG and PNG give the fold graph without it.
    std::optional<std::string> chartModel;
};

/// Refuses a study with invalid cells or no scores, unless the format is the study file.
Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request);
/// The format must be graphic.
Result<QByteArray> render(const Chart& chart, Format format);

} // namespace ncv::ui
