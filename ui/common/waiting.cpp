#include "ui/common/waiting.h"

#include "core/base/cancellation.h"
#include "ui/common/labels.h"
#include "ui/theme/tokens.h"

#include <QEventLoop>
#include <QGuiApplication>
#include <QLabel>
#include <QMainWindow>
#include <QProgressDialog>
#include <QThread>
#include <QTimer>

#include <thread>

namespace ncv::ui {

std::optional<Diagnostic> waitFor(QWidget* window, const QString& label, const std::function<void()>& work) {
    // Events are handled until the worker has ended, also after Cancel, since it may be waiting for a chart.
    QEventLoop loop;
    std::optional<Diagnostic> refusal;
    bool isDone = false;
    std::jthread worker([&](const std::stop_token& stop) {
        const CancellationScope scope(stop);
        try {
            work();
        } catch (const Refusal& thrown) {
            refusal = thrown.diagnostic();
        }
        QMetaObject::invokeMethod(&loop, [&] {
            isDone = true;
            loop.quit();
        });
    });

    constexpr int quietTime = 700; // ms
    QTimer::singleShot(quietTime, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!isDone) {
        QProgressDialog dialog(label, QObject::tr("Cancel"), 0, 0, window);
        dialog.setWindowModality(Qt::WindowModal);
        QObject::connect(&dialog, &QProgressDialog::canceled, &loop, [&] {
            worker.request_stop();
            dialog.show(); // It keeps the user's input from the window until the work has stopped.
        });
        dialog.show();
        while (!isDone) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }

        // The window paints what the dialog covered, before any slow work follows.
        constexpr int timeToRepaint = 50; // ms
        dialog.hide();
        QTimer::singleShot(timeToRepaint, &loop, &QEventLoop::quit);
        loop.exec(QEventLoop::ExcludeUserInputEvents);
    }
    return refusal;
}

void showBusy(QMainWindow& window, const QString& label) {
    window.centralWidget()->setUpdatesEnabled(label.isEmpty());
    if (const auto* shown = window.findChild<QLabel*>("busy", Qt::FindDirectChildrenOnly)) {
        delete shown;
        QGuiApplication::restoreOverrideCursor();
    }
    if (label.isEmpty()) {
        return;
    }
    QLabel* notice = plainLabel(label);
    notice->setObjectName("busy");
    notice->setParent(&window);
    notice->setFrameStyle(QFrame::Box);
    notice->setMargin(space::apart);
    notice->setAutoFillBackground(true);
    notice->adjustSize();
    notice->move(window.rect().center() - notice->rect().center());
    notice->show();
    notice->repaint();
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
}

void onWindowThread(const std::function<void()>& draw) {
    refuseIfCancelled();
    const bool isThere = QThread::currentThread() == QCoreApplication::instance()->thread();
    QMetaObject::invokeMethod(QCoreApplication::instance(), draw,
                              isThere ? Qt::DirectConnection : Qt::BlockingQueuedConnection);
}

} // namespace ncv::ui
