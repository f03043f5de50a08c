#include "ui/window/exporter.h"

#include "core/report/problems.h"
#include "ui/common/qt_text.h"
#include "ui/export/atomic_write.h"
#include "ui/window/file_dialogs.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QUrl>

namespace ncv::ui {

Exporter::Exporter(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window) {}

void Exporter::exportAs(Format format) {
    if (const auto obstacle = obstacleToReport(document_.study(), document_.analysis())) {
        banner_.warn("Nothing was exported. " + qs(*obstacle));
        return;
    }
    const QString extension = format == Format::Pdf ? "pdf" : "csv";
    // With "-report", so that a CSV is never offered the name of the table that it came from.
    const QString stem = document_.name().isEmpty() ? "nested-cv" : QFileInfo(document_.name()).completeBaseName();
    const QString path =
        chooseFileToSave(window_, "Export " + extension.toUpper(), extension.toUpper() + " (*." + extension + ")",
                         stem + "-report." + extension);
    if (path.isEmpty()) {
        return;
    }
    const auto bytes =
        render(document_.study(), document_.analysis(), {.format = format, .report = document_.reportOptions()});
    if (const auto error = bytes ? writeAtomically(path, *bytes) : bytes.error()) {
        banner_.warn(qs(error->message));
    } else {
        banner_.inform("Exported " + path + ".",
                       {{"Open", [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); }}});
    }
}

} // namespace ncv::ui
