#pragma once

#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"
#include "ui/pages/summary/figure_tiles.h"

#include <QWidget>

class QActionGroup;
class QLabel;
class QToolButton;

namespace ncv::ui {

/// The estimate and its one interval, with a menu of the others.
class Headline : public QWidget {
    Q_OBJECT
public:
    Headline();

    void present(const MetricView& view, const ModelAnalysis& model);

signals:
    void intervalChosen(ncv::IntervalKind kind);

private:
    void addChoices();

    QLabel* title_;
    FigureLabel* estimate_;
    QLabel* remark_;
    QLabel* intervalTitle_;
    FigureLabel* interval_;
    QToolButton* chooser_;
    QActionGroup* kinds_;
    QLabel* warning_;
};

} // namespace ncv::ui
