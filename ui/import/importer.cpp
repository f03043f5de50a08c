#include "ui/import/importer.h"

#include "core/study/limits.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>

namespace ncv::ui {

Importer::Importer(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner) {}

void Importer::importFiles(const QStringList& paths) {
    std::vector<Source> sources;
    for (const QString& path : paths) {
        auto source = loadFile(path.toStdString(), limits::tableBytes);
        if (!source) {
            banner_.warn(qs(source.error().message));
            return;
        }
        sources.push_back(std::move(*source));
    }
    import(std::move(sources), QFileInfo(paths.front()).fileName());
}

void Importer::importText(const QString& text) {
    import({{"Clipboard", text.toStdString()}}, document_.name());
}

void Importer::import(std::vector<Source> sources, const QString& name) {
    auto reading = readStudy(std::move(sources));
    if (!reading || !reading->doubts.empty()) {
        banner_.warn(qs(reading ? reading->doubts.front().question : reading.error().message));
        return;
    }
    document_.replace("Import", std::move(reading->study), name);
    banner_.inform(qs(reading->summary));
}

} // namespace ncv::ui
