#include "ui/run/plan_parts.h"

#include "core/base/ranges.h"
#include "core/report/view.h"
#include "core/study/metrics/catalogue.h"
#include "ui/charts/chart_style.h"
#include "ui/common/dialogs.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"

#include <QObject>
#include <QStringList>

namespace ncv::ui {

QWidget* markLabel(std::size_t model) {
    const auto paint = [mark = markOfModel({.models = {Model{.mark = model}}}, 0)](QPainter& painter,
                                                                                   const QRect& rect) {
        drawMark(painter, mark, QRectF(rect).center(), rect.width() * 0.3);
    };
    return new Canvas(paint, {scaled(extent::icon), scaled(extent::icon)});
}

QString foldsText(const Plan& plan, std::size_t repeats, bool hasInnerFolds) {
    const QString folds = hasInnerFolds
                              ? QObject::tr("%1 outer × %2 inner folds").arg(plan.outerFolds).arg(plan.innerFolds)
                              : QObject::tr("%1 folds").arg(plan.outerFolds);
    return repeats > 1 ? QObject::tr("%1, %2 repeats").arg(folds).arg(repeats) : folds;
}

QStringList designRemarks(const Plan& plan, const std::vector<std::string>& tunedMetrics) {
    std::vector<std::string> labels;
    for (const std::string& metric : tunedMetrics) {
        if (const std::string label = inSentence(metricLabel(metric)); !contains(labels, label)) {
            labels.push_back(label);
        }
    }

    QStringList remarks;
    for (const auto& [holds, text] :
         {std::pair{!labels.empty(), QObject::tr("Tuned on %1").arg(qs(listInWords(labels)))},
          {!plan.roles.group.empty(), QObject::tr("Grouped by %1").arg(qs(plan.roles.group))},
          {!plan.roles.time.empty(), QObject::tr("In order of %1").arg(qs(plan.roles.time))},
          {plan.selection.has_value(), QObject::tr("Predictors selected inside each fit")},
          {plan.balancesClasses, QObject::tr("Classes weighted alike")},
          {plan.threshold.has_value(), QObject::tr("Threshold chosen inside each fold")},
          {plan.permutations > 0,
           countText(plan.permutations, QObject::tr("%1 permutation"), QObject::tr("%1 permutations"))}}) {
        if (holds) {
            remarks << text;
        }
    }
    return remarks;
}

QString tableSizeText(std::size_t rows, std::size_t columns) {
    const QString size = countText(rows, QObject::tr("%1 row"), QObject::tr("%1 rows"));
    return columns == 0 ? size : size + " · " + countText(columns, QObject::tr("%1 column"), QObject::tr("%1 columns"));
}

QString chooseDataTable(QWidget* parent, const QString& caption) {
    return chooseFilesToOpen(
               parent, caption,
               QObject::tr(
                   "Data tables (*.csv *.tsv *.txt *.data *.dat *.arff *.xlsx *.sav *.zsav *.dta);;All files (*)"))
        .value(0);
}

} // namespace ncv::ui
