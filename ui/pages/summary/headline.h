#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/study.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/pages/summary/figure_tiles.h"
#include "ui/theme/tokens.h"

#include <QActionGroup>
#include <QWidget>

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

    QLabel* title_ = wrappingLabel({}, Tone::Muted);
    FigureLabel* estimate_ = new FigureLabel(Type::Estimate);
    QLabel* remark_ = plainLabel({}, Tone::Muted, Type::Caption);
    QLabel* intervalTitle_ = plainLabel({}, Tone::Muted);
    FigureLabel* interval_ = new FigureLabel(Type::Figure);
    QToolButton* chooser_ = textButton({}, Emphasis::Plain);
    QActionGroup* kinds_ = new QActionGroup(this);
    QLabel* warning_ = wrappingLabel({}, Tone::Error);
};

} // namespace ncv::ui
