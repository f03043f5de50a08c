#include "ui/export/background_export.h"

#include "core/base/cancellation.h"
#include "core/base/result.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QFileInfo>
#include <QProgressDialog>
#include <QTimer>

#include <thread>

namespace ncv::ui {

std::optional<Diagnostic> exportInBackground(Study study, Analysis analysis, const ExportRequest& request,
                                             const QString& path, QWidget* window) {
    if (request.format == Format::Pdf) {
        return exportToFile(study, analysis, request, path);
    }

    // The loop runs until the worker has ended, also after Cancel, since the worker may be waiting for a chart.
    QEventLoop loop;
    std::optional<Diagnostic> error;
    bool isDone = false;
    std::jthread worker([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        const auto outcome = attempt([&] { return exportToFile(study, analysis, request, path); });
        error = outcome ? *outcome : outcome.error();
        QMetaObject::invokeMethod(&loop, [&] {
            isDone = true;
            loop.quit();
        });
    });

    constexpr int quietTime = 700; // ms
    QTimer::singleShot(quietTime, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!isDone) {
        QProgressDialog dialog(QObject::tr("Exporting…"), QObject::tr("Cancel"), 0, 0, window);
        dialog.setWindowTitle(QFileInfo(path).fileName());
        dialog.setWindowModality(Qt::WindowModal);
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] { worker.request_stop(); });
        dialog.show();
        while (!isDone) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }
    return error;
}

} // namespace ncv::ui
