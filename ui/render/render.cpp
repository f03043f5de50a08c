#include "ui/render/render.h"

#include "core/report/excerpts.h"
#include "core/report/prose/problems.h"
#include "core/report/writers/json_writer.h"
#include "core/report/writers/markup_writers.h"
#include "core/report/writers/text_writer.h"
#include "core/study/file/study_file.h"
#include "ui/render/chart_image.h"

namespace ncv::ui {
namespace {

/// `content` is a Report or a Table.
template <typename Content>
std::string written(const Content& content, Format format) {
    if (format == Format::Markdown) {
        return toMarkdown(content);
    }
    return format == Format::Latex ? toLatex(content) : toText(content);
}

std::string textual(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    switch (request.format) {
    case Format::Study:
        return toStudyFile(study);
    case Format::Json:
        return toJson(study, analysis, request.report.readingNotes);
    case Format::Csv:
        return request.table ? toCsv(study, analysis, *request.table) : toCsv(study, analysis);
    default:
        return request.table ? written(tableOf(study, analysis, *request.table, request.report), request.format)
                             : written(buildReport(study, analysis, request.report), request.format);
    }
}

} // namespace

std::optional<Format> formatOfExtension(std::string_view extension) {
    const std::string lower = lowerCase(extension);
    return lower == "txt" ? Format::Text : fromKeyword<Format>(lower);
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
    return format == Format::Svg ? chartSvg(chart) : chartPng(chart);
}

Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    if (const auto obstacle = request.format == Format::Study ? std::nullopt : obstacleToReport(study, analysis)) {
        return Error{*obstacle};
    }
    if (request.table == TableKind::Comparison &&
        std::ranges::all_of(analysis.metrics, [](auto& metric) { return metric.comparisons.empty(); })) {
        return Error{"There is only one model, so there is no comparison. Add the scores of another."};
    }
    if (!isGraphic(request.format)) {
        return QByteArray::fromStdString(textual(study, analysis, request));
    }
    if (request.format != Format::Pdf || request.chart) {
        const auto chart =
            chartOf(study, analysis, request.chart.value_or("folds"), request.chartModel, request.report);
        return chart ? render(*chart, request.format) : chart.error();
    }
    Report report = buildReport(study, analysis, request.report);
    if (request.table) {
        report.blocks = {tableOf(study, analysis, *request.table, request.report)};
    }
    return toPdf(report, request.paper.value_or(localPaper()), toCsv(study, analysis, TableKind::Folds));
}

} // namespace ncv::ui
