#include "ui/export/exporter.h"

#include "core/base/keywords.h"
#include "core/report/excerpts.h"
#include "core/report/prose/faults.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"
#include "ui/export/report_dialog.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace ncv::ui {

Exporter::Exporter(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window) {}

bool Exporter::canReport(const QString& consequence) {
    const auto obstacle = obstacleToReport(document_.study(), document_.analysis());
    if (obstacle) {
        const auto remains = [this, obstacle] {
            return obstacleToReport(document_.study(), document_.analysis()) == obstacle;
        };
        banner_.warnWhile(remains, consequence + " " + qs(obstacle->message()));
    }
    return !obstacle;
}

void Exporter::preview() {
    if (canReport(tr("There is nothing to preview.")) && previewReport(document_, window_)) {
        exportAs(Format::Pdf);
    }
}

std::optional<Table> Exporter::table(TableKind kind) {
    if (!canReport(tr("Nothing was copied."))) {
        return std::nullopt;
    }
    Table table = tableOf(document_.study(), document_.analysis(), kind);
    if (table.rows.empty()) {
        banner_.warn(tr("Nothing was copied. A comparison needs two models."));
        return std::nullopt;
    }
    return table;
}

void Exporter::exportAs(Format format) {
    if (!canReport(tr("Nothing was exported."))) {
        return;
    }
    const QString extension = qs(keyword(format));
    const QString& name = document_.identity().name;
    // With "-report", so that a CSV is never offered the name of the table that it came from.
    const QString stem = name.isEmpty() ? "nested-cv" : QFileInfo(name).completeBaseName();
    const QString path = chooseFileToSave(window_, tr("Export %1").arg(extension.toUpper()), fileFilter(extension),
                                          stem + "-report." + extension);
    if (path.isEmpty()) {
        return;
    }
    if (const auto error = exportToFile(document_.study(), document_.analysis(), {.format = format}, path)) {
        banner_.warn(*error);
    } else {
        banner_.inform(tr("Exported %1.").arg(path),
                       {{tr("Open"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
    }
}

} // namespace ncv::ui
