#include "ui/render/render.h"

#include "core/base/text.h"
#include "core/report/build_report.h"
#include "core/report/excerpts.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/references.h"
#include "core/report/review/final_model.h"
#include "core/report/writers/word/word_writer.h"
#include "core/report/writers/writers.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/presentation.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"
#include "ui/render/chart_image.h"
#include "ui/render/pdf.h"
#include "ui/render/strip.h"

#include <QDir>
#include <QFileInfo>
#include <QObject>
#include <QSizeF>

#include <algorithm>
#include <vector>

namespace ncv::ui {
namespace {

/// `content` is a Report or a Table.
template <typename Content>
std::string textIn(const Content& content, Format format) {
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
    if (request.format == Format::Bibtex) {
        return toBibtex(buildReport(study, analysis).blocks);
    }
    if (request.format == Format::Csv) {
        return request.table ? toCsv(study, analysis, *request.table) : toCsv(study, analysis);
    }
    if (request.table) {
        std::vector<std::string> tables;
        for (const Table& table : tablesForPage(study, analysis, *request.table)) {
            tables.push_back(textIn(table, request.format));
        }
        for (std::size_t model = 0;
             request.table == TableKind::FinalModel && request.format == Format::Text && model < study.models.size();
             ++model) {
            if (hasEquation(study.models[model])) {
                tables.push_back(cat(modelTitle(study, model), ":\n", equationOf(study, model)));
            }
        }
        return join(tables, "\n");
    }
    return textIn(buildReport(study, analysis, Charts::LeftOut), request.format);
}

Result<QByteArray> renderChart(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    const std::string usualChart(request.chartModel ? "folds" : nameOfMainChart(study, analysis));
    const Result<Chart> chart = chartOf(study, analysis, request.chart.value_or(usualChart), request.chartModel);
    return chart ? render(*chart, request.format) : chart.error();
}

/// The whole report, or one table under the report's title.
Report reportOrTable(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    Report report = buildReport(study, analysis);
    if (request.table) {
        const std::vector<Table> tables = tablesForPage(study, analysis, *request.table);
        report.blocks = {tables.begin(), tables.end()};
    }
    return report;
}

Result<QByteArray> renderWord(const Report& report, Paper paper) {
    std::vector<ChartPicture> pictures;
    for (const Chart* chart : report.charts()) {
        const Result<QByteArray> png = render(*chart, Format::Png);
        if (!png) {
            return png.error();
        }
        const QSizeF inches = QSizeF(chartSize(*chart)) / unitsPerInch;
        pictures.push_back({png->toStdString(), inches.width(), inches.height()});
    }
    const Result<std::string> bytes = toWord(report, paper, pictures);
    return bytes ? Result(QByteArray::fromStdString(*bytes)) : bytes.error();
}

Result<QByteArray> renderCalculator(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    const std::optional<std::size_t> model = modelWithEquation(study, analysis, request.chartModel);
    if (!model) {
        return refusalOf("no_equation", QObject::tr("Only a run’s linear model can be a spreadsheet."),
                         QObject::tr("Choose one, or predict new rows with the program."));
    }
    const Result<std::string> bytes = toCalculatorSheet(study, *model);
    return bytes ? Result(QByteArray::fromStdString(*bytes)) : bytes.error();
}

bool hasComparisons(const Analysis& analysis) {
    return std::ranges::any_of(analysis.metrics, [](const MetricAnalysis& metric) { return metric.models.size() > 1; });
}

} // namespace

std::optional<Diagnostic> obstacleToTable(TableKind table, const Study& study, const Analysis& analysis) {
    if (table == TableKind::Comparison && !hasComparisons(analysis)) {
        return refusalOf("no_comparison", QObject::tr("There is only one model, so there is no comparison."),
                         QObject::tr("Add the scores of another."));
    }
    if (isAcrossDataSets(table)) {
        const auto isRanked = [](const AcrossDataSets& across) { return !across.ranking.empty(); };
        if (table == TableKind::DataSets ? !analysis.across.empty() : std::ranges::any_of(analysis.across, isRanked)) {
            return std::nullopt;
        }
        return refusalOf("no_data_sets", QObject::tr("The study has no two data sets with the same models."),
                         QObject::tr("Add a column that names each row’s data set."));
    }
    if (table >= TableKind::FinalModel) {
        return obstacleToReviewTable(table, study, analysis);
    }
    if (hasOnlyMeans(study)) {
        return refusalOf("no_folds", QObject::tr("The study has one mean for each model and data set, and no folds."),
                         QObject::tr("Choose the table of data sets, of ranks, or of their pairs."));
    }
    const bool isOfRows = table == TableKind::Predictions || table == TableKind::Pooled;
    if (isOfRows && !hasPredictions(study)) {
        return refusalOf("no_predictions", QObject::tr("The study has no predictions, only fold scores."),
                         QObject::tr("Give a file with a truth and a prediction for each row."));
    }
    if (!isOfRows && !hasFoldScores(study)) {
        return refusalOf("no_folds", QObject::tr("The predictions name no folds, so there are no fold scores."),
                         QObject::tr("Add a fold column, or choose the table of pooled figures."));
    }
    return std::nullopt;
}

namespace {

/// Whether the export has the pairs of models within every data set.
bool hasAllPairs(const ExportRequest& request, const Study& study) {
    if (request.table) {
        return request.table == TableKind::Comparison || request.table == TableKind::Overview;
    }
    const bool isDocument = request.format != Format::Svg && request.format != Format::Png && !request.chart;
    return request.format == Format::Json || request.format == Format::Csv ||
           (isDocument && study.presentation.hasAppendix);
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

bool hasChartsBeside(const ExportRequest& request, const QString& path) {
    const QFileInfo target(path);
    const bool isMarkup = request.format == Format::Markdown || request.format == Format::Latex;
    return isMarkup && !request.table && (!target.exists() || (target.isFile() && !path.startsWith("/dev/")));
}

bool drawsCharts(const ExportRequest& request, const std::optional<QString>& path) {
    return isGraphic(request.format) || request.format == Format::Word || (path && hasChartsBeside(request, *path));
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
        return QByteArray::fromStdString(toStudyFile(study, request.folder));
    }

    if (const auto obstacle = obstacleToReport(study, analysis)) {
        return *obstacle;
    }
    if (auto refusal = request.table ? obstacleToTable(*request.table, study, analysis) : std::nullopt) {
        return *refusal;
    }
    if (auto refusal = hasAllPairs(request, study) ? limitPassedByAllPairs(study) : std::nullopt) {
        return *refusal;
    }
    if (request.format == Format::Excel) {
        return renderCalculator(study, analysis, request);
    }
    if (request.format == Format::Word) {
        return renderWord(reportOrTable(study, analysis, request), paperOf(study));
    }
    if (!isGraphic(request.format)) {
        return QByteArray::fromStdString(renderText(study, analysis, request));
    }
    if (request.format == Format::Pdf && !request.chart) {
        return toPdf(reportOrTable(study, analysis, request), paperOf(study),
                     toCsv(study, analysis, tableOfInputs(study)));
    }
    return renderChart(study, analysis, request);
}

std::optional<Diagnostic> exportToFile(const Study& study, const Analysis& analysis, const ExportRequest& request,
                                       const QString& path) {
    // Without a report or a folder, the plain route below gives the refusal.
    if (hasChartsBeside(request, path) && !obstacleToReport(study, analysis) &&
        !(hasAllPairs(request, study) && limitPassedByAllPairs(study)) && QFileInfo(path).dir().exists()) {
        return writeWithCharts(buildReport(study, analysis), request.format, path);
    }
    const Result<QByteArray> bytes = render(study, analysis, request);
    return bytes ? writeAtomically(path, *bytes) : bytes.error();
}

} // namespace ncv::ui
