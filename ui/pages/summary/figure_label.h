#pragma once

#include "core/report/report.h"

#include <QLabel>
#include <QPaintEvent>
#include <QWidget>

namespace ncv::ui {

/// A figure that explains itself in a tooltip, and can be copied by Ctrl+C or from its menu.
class FigureLabel : public QLabel {
    Q_OBJECT

public:
    explicit FigureLabel(QWidget* parent = nullptr);

    void setFigure(const FigureLine& figure);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace ncv::ui
