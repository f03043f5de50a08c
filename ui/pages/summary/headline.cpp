#include "ui/pages/summary/headline.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/prose/figures.h"
#include "core/study/study.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"

#include <QBoxLayout>
#include <QFont>
#include <QFontMetrics>
#include <QHBoxLayout>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QPalette>
#include <QSizePolicy>
#include <QVBoxLayout>
#include <Qt>

namespace ncv::ui {
namespace {

/// A few words on a pale pill.
class Pill : public QLabel {
public:
    explicit Pill(const QString& text) : QLabel(text) {
        setFont(fontOf(Type::Caption, QFont::Medium));
        setForegroundRole(QPalette::Link);
        setContentsMargins(space::close, 2, space::close, 2);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QPainter painter(this);
        paintBox(painter, rect(), colours().selected, {}, height() / 2);
        painter.end();
        QLabel::paintEvent(event);
    }
};

QString meanTitle(const MetricView& view, const ModelAnalysis& model) {
    constexpr std::size_t longestName = 60;
    const QString metric = qs(shortened(view.labelInSentence(), longestName));
    if (view.study.models.size() == 1 && view.modelOf(model).name.empty()) {
        return Headline::tr("Mean %1").arg(metric);
    }
    return Headline::tr("Mean %1 of %2").arg(metric, qs(shortenedInMiddle(model.name, longestName)));
}

} // namespace

Headline::Headline() : warning_(wrappingLabel({}, Tone::Error)) {
    auto* row = new QHBoxLayout;
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins({});
    lines->addLayout(row);
    lines->addWidget(warning_);
    warning_->setObjectName("warning");
    row->setContentsMargins({});
    row->setSpacing(space::page);

    mean_ = addColumn(*row, Type::Estimate, 3);
    headline_ = addColumn(*row, Type::Figure, 4);
    row->addWidget(divider_ = ruleLine(Qt::Vertical));
    recommended_ = addColumn(*row, Type::Figure, 5);
    mean_.remark->setObjectName("remark");
    mean_.advice->hide();
}

Headline::Column Headline::addColumn(QBoxLayout& row, Type type, int stretch) {
    const Column column{wrappingLabel({}, Tone::Muted), new FigureLabel(type), captionLabel(),
                        new Pill(tr("Publish this one")), new QWidget};
    column.title->setWordWrap(type == Type::Estimate);

    // The figures of all columns share a baseline.
    const QFontMetrics largest(fontOf(Type::Estimate, QFont::Medium));
    const int lineHeight = largest.ascent() + space::tight;
    column.figure->setAlignment(Qt::AlignLeft | Qt::AlignTop);
    column.figure->setFixedHeight(lineHeight - largest.ascent() + column.figure->fontMetrics().ascent());

    auto* top = new QHBoxLayout;
    top->addWidget(column.title, type == Type::Estimate ? 1 : 0);
    top->setSpacing(space::close);
    top->addWidget(column.advice);
    top->addStretch();
    top->addStrut(column.advice->sizeHint().height());

    auto* lines = new QVBoxLayout(column.whole);
    lines->setContentsMargins({});
    lines->setSpacing(0);
    lines->addLayout(top);
    lines->addStretch(1);
    lines->addWidget(column.figure);
    lines->addSpacing(space::tight);
    lines->addWidget(column.remark);
    column.remark->setAlignment(Qt::AlignTop);

    column.whole->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row.addWidget(column.whole, stretch);
    return column;
}

void Headline::showInterval(const Column& column, const EstimateInterval& interval, const QString& name) {
    column.title->setText(qs(interval.title));
    column.figure->setFigure({interval.title, interval.bounds, interval.remark});
    column.figure->setObjectName(name);
    column.remark->setText(qs(interval.remark));
}

void Headline::present(const MetricView& view, const ModelAnalysis& model) {
    const Estimate estimate = estimateOf(view, model);
    mean_.title->setText(meanTitle(view, model));
    mean_.figure->setFigure(meanFigure(view, model));
    mean_.remark->setText(model.summary.mean ? qs(cat(foldCount(model), " · ", view.directionPhrase())) : QString());

    const bool isPossible = estimate.warning.empty();
    warning_->setText(qs(estimate.warning));
    warning_->setVisible(!isPossible);
    showInterval(headline_, estimate.headline, "headline");
    headline_.advice->setVisible(isPossible && view.analysis.headline == IntervalKind::Recommended &&
                                 model.summary.recommended);

    divider_->setVisible(estimate.recommended.has_value());
    recommended_.whole->setVisible(estimate.recommended.has_value());
    if (estimate.recommended) {
        showInterval(recommended_, *estimate.recommended, "recommended");
        recommended_.advice->setVisible(isPossible && model.summary.recommended);
    }
}

} // namespace ncv::ui
