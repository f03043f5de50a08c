#include "ui/window/application.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QDBusConnection>
#include <QObject>

namespace ncv::ui {

void describeApplication() {
    QApplication::setOrganizationName("ncv");
    QApplication::setApplicationName("ncv");
    QApplication::setApplicationDisplayName("Nested CV Calculator");
    QApplication::setDesktopFileName("ncv");
    installTheme();
}

void watchDesktopScheme() {
    const auto* scheme = new DesktopScheme(QDBusConnection::sessionBus(), QApplication::instance());
    QObject::connect(scheme, &DesktopScheme::changed, followDesktop);
}

} // namespace ncv::ui
