#include "ui/window/examples.h"

#include "core/read/reading.h"

#include <QFile>

namespace ncv::ui {
namespace {

Source resource(const QString& name) {
    QFile file(":/examples/" + name);
    return {name.toStdString(), file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : std::string()};
}

} // namespace

Study workedExample() {
    Study study = orRefuse(readStudy({resource("worked-example.csv")})).study;
    study.settings.title = "Worked example";
    study.settings.innerFolds = 3;
    study.metrics.front().name = "ROC AUC";
    study.models.front().candidates = 10;
    return study;
}

} // namespace ncv::ui
