#include "core/engines/engines.h"
#include "ui/window/application.h"

#include <QApplication>
#include <QTemporaryDir>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    // The tests must neither need a display nor touch the user's preferences.
    const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, home.path().toLocal8Bit());
    }
    ncv::registerEngines();
    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    ncv::ui::describeApplication();
    return RUN_ALL_TESTS();
}
