#pragma once

#include "core/report/charts/chart.h"
#include "core/report/prose/figures.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"
#include "ui/charts/chart_marks.h"
#include "ui/pages/summary/figure_label.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QPainter>
#include <QRect>
#include <QResizeEvent>
#include <QWidget>

#include <array>
#include <cstddef>

class QGridLayout;
class QLabel;
class QRadioButton;

namespace ncv::ui {

/// The four intervals on one axis. The row that is picked leads the page, and is the fold graph's band.
class IntervalChooser : public QWidget {
    Q_OBJECT
public:
    IntervalChooser();

    void present(const MetricView& view, const ModelAnalysis& model);

signals:
    void chosen(ncv::IntervalKind kind);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    struct Row {
        QRadioButton* button = nullptr;
        QLabel* allowsFor = nullptr;
        FigureLabel* bounds = nullptr;
    };

    QRect rectOfRow(std::size_t index) const;
    void paintAxis(QPainter& painter, const PlotScale& scale) const;

    QGridLayout* grid_;
    QLabel* allowsForTitle_;
    QLabel* boundsTitle_;
    std::array<Row, intervalKinds.size()> rows_{};
    Chart plot_;
};

} // namespace ncv::ui
