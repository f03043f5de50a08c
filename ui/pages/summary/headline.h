#pragma once

#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "ui/pages/summary/figure_label.h"
#include "ui/theme/tokens.h"

#include <QString>
#include <QWidget>

class QBoxLayout;
class QLabel;

namespace ncv::ui {

/// The estimate, and beside it at equal weight the headline interval and the recommended one.
class Headline : public QWidget {
    Q_OBJECT
public:
    Headline();

    void present(const MetricView& view, const ModelAnalysis& model);

private:
    /// A title over a figure over a remark.
    struct Column {
        QLabel* title = nullptr;
        FigureLabel* figure = nullptr;
        QLabel* remark = nullptr;
        QLabel* advice = nullptr;
        QWidget* whole = nullptr;
    };

    static Column addColumn(QBoxLayout& row, Type type, int stretch);
    static void showInterval(const Column& column, const EstimateInterval& interval, const QString& name);

    QLabel* warning_;
    Column mean_;
    Column headline_;
    QWidget* divider_ = nullptr;
    Column recommended_;
};

} // namespace ncv::ui
