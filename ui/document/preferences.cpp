#include "ui/document/preferences.h"

#include "core/base/keywords.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>
#include <QSettings>

namespace ncv::ui {

void rememberInterval(IntervalKind kind) {
    QSettings().setValue("interval", qs(keyword(kind)));
}

Study preferredBlankStudy() {
    Study study = blankStudy();
    study.settings.headline = fromKeyword<IntervalKind>(QSettings().value("interval").toString().toStdString());
    // The normal interval leads anyway where it is fit to, and must not be imposed on repeats.
    if (study.settings.headline == IntervalKind::Normal) {
        study.settings.headline.reset();
    }
    return study;
}

void rememberRecentFile(const QString& path) {
    constexpr int most = 9;
    QStringList paths = recentFiles();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    QSettings().setValue("recentFiles", paths.mid(0, most));
}

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void rememberGeometry(const QByteArray& geometry) {
    QSettings().setValue("geometry", geometry);
}

QByteArray lastGeometry() {
    return QSettings().value("geometry").toByteArray();
}

} // namespace ncv::ui
