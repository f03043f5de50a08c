#include "ui/render/render.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/build_report.h"
#include "core/report/excerpts.h"
#include "core/report/prose/faults.h"
#include "core/report/report.h"
#include "core/report/writers/json_writer.h"
#include "core/report/writers/markup_writers.h"
#include "core/report/writers/text_writer.h"
#include "core/study/file/study_file.h"
#include "ui/render/chart_image.h"
#include "ui/render/pdf.h"

#include <QObject>

#include <algorithm>

namespace ncv::ui {
namespace {

/// `content` is a Report or a Table.
template <typename Content>
std::string written(const Content& content, Format format) {
    if (format == Format::Markdown) {
        return toMarkdown(content);
    }
    if (format == Format::Latex) {
        return toLatex(content);
    }
    return toText(content);
}

std::string renderText(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    if (request.format == Format::Json) {
        return toJson(study, analysis);
    }
    if (request.format == Format::Csv) {
        if (request.table) {
            return toCsv(study, analysis, *request.table);
        }
        return toCsv(study, analysis);
    }
    if (request.table) {
        return written(tableOf(study, analysis, *request.table), request.format);
    }
    return written(buildReport(study, analysis), request.format);
}

Result<QByteArray> renderChart(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    const Result<Chart> chart = chartOf(study, analysis, request.chart.value_or("folds"), request.chartModel);
    if (!chart) {
        return chart.error();
    }
    return render(*chart, request.format);
}

/// The whole report, or one table under the report's title.
Result<QByteArray> renderPdf(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    Report report = buildReport(study, analysis);
    if (request.table) {
        report.blocks = {tableOf(study, analysis, *request.table)};
    }
    return toPdf(report, paperOf(study), toCsv(study, analysis, TableKind::Folds));
}

bool hasComparisons(const Analysis& analysis) {
    return std::ranges::any_of(analysis.metrics,
                               [](const MetricAnalysis& metric) { return !metric.comparisons.empty(); });
}

} // namespace

std::optional<Format> formatOfExtension(std::string_view extension) {
    const std::string lower = lowerCase(extension);
    if (lower == "txt") {
        return Format::Text;
    }
    return fromKeyword<Format>(lower);
}

bool isGraphic(Format format) {
    return format == Format::Pdf || format == Format::Svg || format == Format::Png;
}

Result<QByteArray> render(const Chart& chart, Format format) {
    if (const auto error = missingFonts()) {
        return *error;
    }
    if (format == Format::Pdf) {
        return chartPdf(chart);
    }
    if (format == Format::Svg) {
        return chartSvg(chart);
    }
    return chartPng(chart);
}

Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    if (request.format == Format::Study) {
        return QByteArray::fromStdString(toStudyFile(study));
    }

    if (const auto obstacle = obstacleToReport(study, analysis)) {
        return *obstacle;
    }
    if (request.table == TableKind::Comparison && !hasComparisons(analysis)) {
        return Diagnostic::refusal("no_comparison",
                                   QObject::tr("There is only one model, so there is no comparison.").toStdString(),
                                   {QObject::tr("Add the scores of another.").toStdString()});
    }

    if (!isGraphic(request.format)) {
        return QByteArray::fromStdString(renderText(study, analysis, request));
    }
    if (request.format == Format::Pdf && !request.chart) {
        return renderPdf(study, analysis, request);
    }
    return renderChart(study, analysis, request);
}

} // namespace ncv::ui
