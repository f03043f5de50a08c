#include "ui/export/render.h"

#include "core/report/json_writer.h"
#include "core/report/problems.h"
#include "core/report/text_writer.h"

namespace ncv::ui {

std::optional<Format> formatOfExtension(std::string_view extension) {
    constexpr std::array<std::string_view, 4> extensions{"txt|text", "json", "csv", "pdf"};
    const auto found = std::ranges::find_if(extensions, [&](auto list) { return isOneOf(lowerCase(extension), list); });
    return found == extensions.end() ? std::nullopt : std::optional(static_cast<Format>(found - extensions.begin()));
}

bool isGraphic(Format format) {
    return format == Format::Pdf;
}

Result<QByteArray> render(const Study& study, const Analysis& analysis, const ExportRequest& request) {
    if (const auto obstacle = obstacleToReport(study, analysis)) {
        return Error{*obstacle};
    }

    if (request.table == TableKind::Comparison && study.models.size() < 2) {
        return Error{"There is only one model, so there is no comparison. Add the scores of another."};
    }
    switch (request.format) {
    case Format::Json:
        return QByteArray::fromStdString(toJson(study, analysis, request.report.readingNotes));
    case Format::Csv:
        return QByteArray::fromStdString(request.table ? toCsv(study, analysis, *request.table)
                                                       : toCsv(study, analysis));
    case Format::Pdf:
        return toPdf(buildReport(study, analysis, request.report), request.paper.value_or(localPaper()),
                     toCsv(study, analysis, TableKind::Folds));
    default:
        return QByteArray::fromStdString(toText(buildReport(study, analysis, request.report)));
    }
}

} // namespace ncv::ui
