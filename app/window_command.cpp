#include "app/commands.h"
#include "core/base/result.h"
#include "ui/common/qt_text.h"
#include "ui/window/application.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QIcon>
#include <QTimer>

#include <algorithm>
#include <array>
#include <string>

namespace ncv::app {

Exit execute(const WindowCommand& command) {
#ifdef Q_OS_LINUX
    // Qt would abort.
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        throw Refusal("no_display", "There is no display for the window.",
                      {R"("ncv report FILE" needs none; see "ncv --help".)"});
    }
#endif
    std::string name = "ncv";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    ui::describeApplication();
    QApplication::setWindowIcon(QIcon(":/ncv.svg"));

    ui::MainWindow window;
    window.show();
    // Once the window is painted, since both may ask a question.
    QTimer::singleShot(0, &window, [&] {
        ui::watchDesktopScheme();
        window.offerRecovery();
        window.open(ui::qs(command.files));
    });
    return QApplication::exec() == 0 ? Exit::Done : Exit::Refused;
}

} // namespace ncv::app
