#include "ui/document/preferences.h"

#include "core/base/text.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>
#include <QSettings>

namespace ncv::ui {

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

void rememberPatterns(const std::vector<std::string>& kept, const std::vector<std::string>& forgotten) {
    constexpr int most = 20;
    QStringList sets = QSettings().value("patterns").toStringList();
    sets.removeAll(qs(join(forgotten, "\n")));
    sets.prepend(qs(join(kept, "\n")));
    sets.removeAll("");
    sets.removeDuplicates();
    QSettings().setValue("patterns", sets.mid(0, most));
}

std::vector<std::vector<std::string>> rememberedPatterns() {
    std::vector<std::vector<std::string>> sets;
    for (const QString& set : QSettings().value("patterns").toStringList()) {
        const std::string text = set.toStdString();
        const std::vector<std::string_view> patterns = split(text, '\n');
        sets.emplace_back(patterns.begin(), patterns.end());
    }
    return sets;
}

void rememberGeometry(const QByteArray& geometry) {
    QSettings().setValue("geometry", geometry);
}

QByteArray lastGeometry() {
    return QSettings().value("geometry").toByteArray();
}

} // namespace ncv::ui
