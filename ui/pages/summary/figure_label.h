#pragma once

#include "core/report/report.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QPaintEvent>
#include <QWidget>
#include <Qt>

namespace ncv::ui {

/// A figure that explains itself in a tooltip, and can be copied by Ctrl+C or from its menu. A long one is set smaller.
class FigureLabel : public QLabel {
    Q_OBJECT

public:
    explicit FigureLabel(Type type, Qt::Alignment side = Qt::AlignLeft);

    void setFigure(const FigureLine& figure);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace ncv::ui
