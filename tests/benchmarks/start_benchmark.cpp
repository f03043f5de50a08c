// From the start of a process to the end of its window's first paint. It starts itself as that process.

#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QByteArray>
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QIcon>
#include <QList>
#include <QPaintEvent>
#include <QProcess>
#include <QTimer>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>

namespace {

class PaintedWindow : public ncv::ui::MainWindow {
protected:
    void paintEvent(QPaintEvent* event) override {
        MainWindow::paintEvent(event);
        QTimer::singleShot(0, [] {
            rusage usage{};
            getrusage(RUSAGE_SELF, &usage);
            std::printf("%ld", usage.ru_maxrss / 1000);
            std::fflush(stdout);
            QApplication::exit();
        });
    }
};

} // namespace

int main(int argc, char** argv) {
    if (argc > 1) {
        const QApplication application(argc, argv);
        ncv::ui::describeApplication();
        QApplication::setWindowIcon(QIcon(":/ncv.svg"));
        PaintedWindow window;
        window.show();
        return QApplication::exec();
    }
    const QCoreApplication application(argc, argv);
    QList<qint64> times;
    QByteArray memory;
    for (int run = 0; run < 9; ++run) {
        QProcess child;
        QElapsedTimer clock;
        clock.start();
        child.start(QCoreApplication::applicationFilePath(), {"child"});
        if (!child.waitForReadyRead()) {
            return 1;
        }
        times << clock.elapsed();
        memory = child.readAll();
        child.waitForFinished();
    }
    std::ranges::sort(times);
    std::printf("Start to first painted window: median %lld ms, %s MB\n", times[times.size() / 2], memory.constData());
}
