#pragma once

#include "ui/document/document.h"

#include <QComboBox>
#include <QStringList>
#include <QWidget>

namespace ncv::ui {

/// Chooses which of the study's metrics is shown. It never relabels scores that have a name.
class MetricBox : public QComboBox {
    Q_OBJECT
public:
    explicit MetricBox(Document& document);

signals:
    /// Before another series is shown, so that what is being typed goes where it was meant to.
    void aboutToSwitch();

private:
    void follow();
    void choose(int index);

    Document& document_;
    QStringList listed_;
};

/// Whether a run on data scored the shown metric, which settles its name and direction.
bool isMetricOfRun(const Document& document);

/// Asks for another name and direction for the shown metric.
void editMetric(Document& document, QWidget* parent);

} // namespace ncv::ui
