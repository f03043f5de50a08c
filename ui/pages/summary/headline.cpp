#include "ui/pages/summary/headline.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/prose/figures.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"

#include <QFontMetrics>
#include <QGridLayout>
#include <QMenu>
#include <QToolButton>

#include <algorithm>
#include <array>

namespace ncv::ui {
namespace {

/// The default first.
constexpr std::array offeredKinds{IntervalKind::Recommended, IntervalKind::Corrected, IntervalKind::StudentT,
                                  IntervalKind::Normal};

QString estimateTitle(const MetricView& view, const ModelAnalysis& model) {
    constexpr std::size_t longestName = 60;
    QString metric =
        qs(shortened(view.estimatesAreMeans() ? capitalised(view.estimateInSentence()) : view.label(), longestName));
    if (view.study.models.size() == 1 && view.modelOf(model).name.empty()) {
        return metric;
    }
    return Headline::tr("%1 of %2").arg(metric, qs(shortenedInMiddle(model.name, longestName)));
}

QString nameOfChoice(IntervalKind kind) {
    const std::array names{Headline::tr("Normal"), Headline::tr("Student t"),
                           Headline::tr("Corrected t, as Nadeau and Bengio published it"),
                           Headline::tr("Corrected for shared training rows (recommended)")};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace

Headline::Headline() {
    remark_->setObjectName("remark");
    warning_->setObjectName("warning");
    addChoices();

    // The two figures share a baseline.
    const int descent = QFontMetrics(fontOf(Type::Estimate, QFont::Medium)).descent();
    interval_->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
    QLayout* raised = columnOf({interval_}, 0, {space::close, 0, 0, descent - interval_->fontMetrics().descent()});
    intervalTitle_->setContentsMargins(space::close, 0, 0, 0);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->setHorizontalSpacing(2 * space::page);
    grid->addWidget(title_, 0, 0, Qt::AlignBottom);
    grid->addWidget(estimate_, 1, 0);
    grid->addWidget(remark_, 2, 0);
    grid->addWidget(intervalTitle_, 0, 1, Qt::AlignBottom);
    grid->addLayout(raised, 1, 1);
    grid->addWidget(chooser_, 2, 1, Qt::AlignLeft);
    grid->addWidget(warning_, 3, 0, 1, 2);
    grid->setColumnStretch(1, 1);
}

void Headline::addChoices() {
    auto* menu = new QMenu(this);
    for (const IntervalKind kind : offeredKinds) {
        kinds_->addAction(addTick(*menu, {}, false, [this, kind](bool) { emit intervalChosen(kind); }));
    }
    chooser_->setFont(fontOf(Type::Caption));
    chooser_->setAccessibleName(tr("Interval"));
    chooser_->setToolTip(tr("Choose the interval, here and in exports"));
    withMenu(chooser_, menu);
}

void Headline::present(const MetricView& view, const ModelAnalysis& model) {
    const Estimate estimate = estimateOf(view, model);
    title_->setText(estimateTitle(view, model));
    constexpr int widestTitle = 300;
    title_->setMinimumWidth(std::min(title_->fontMetrics().horizontalAdvance(title_->text()) + 2, scaled(widestTitle)));
    estimate_->setFigure(meanFigure(view, model));
    const std::string basis = cat(view.estimatesAreMeans() ? "" : "Pooled over ", foldCount(model));
    remark_->setText(model.summary.mean ? qs(cat(basis, " · ", view.directionPhrase())) : QString());
    showText(warning_, qs(estimate.warning));

    const EstimateInterval& interval = estimate.interval;
    intervalTitle_->setText(qs(interval.title));
    interval_->setFigure(
        {interval.title, interval.bounds, intervalFigure(view, model, view.analysis.interval).explanation});
    interval_->setObjectName("headline");
    chooser_->setText(qs(interval.remark));
    for (std::size_t index = 0; index < offeredKinds.size(); ++index) {
        const IntervalKind kind = offeredKinds.at(index);
        QAction* action = kinds_->actions().at(static_cast<qsizetype>(index));
        action->setText(nameOfChoice(kind) + '\t' + qs(view.format(model.summary.interval(kind))));
        action->setEnabled(kind == IntervalKind::Recommended || !hasPredictions(view.study));
        action->setChecked(kind == view.analysis.interval);
    }
}

} // namespace ncv::ui
