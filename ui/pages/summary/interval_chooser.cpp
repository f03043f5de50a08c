#include "ui/pages/summary/interval_chooser.h"

#include "core/base/text.h"
#include "core/stats/folds/summary.h"
#include "ui/charts/chart_style.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QGridLayout>
#include <QLabel>
#include <QRadioButton>
#include <QRectF>
#include <QSpacerItem>
#include <QString>
#include <Qt>

#include <cmath>

namespace ncv::ui {
namespace {

constexpr int plotColumn = 3;
constexpr int narrowestWithReasons = 680;

QLabel* columnTitle(const QString& text) {
    QLabel* label = plainLabel(text, Tone::Muted);
    label->setFont(fontOf(Type::Caption, QFont::Medium));
    return label;
}

QString allowanceOf(IntervalKind kind, const ModelAnalysis& model) {
    switch (kind) {
    case IntervalKind::Normal:
        return IntervalChooser::tr("Spread between folds");
    case IntervalKind::StudentT:
        return IntervalChooser::tr("Spread, few folds");
    case IntervalKind::Corrected:
        return IntervalChooser::tr("Spread, few folds, shared rows");
    case IntervalKind::Recommended:
        break;
    }
    const bool isBounded = model.summary.recommended && model.summary.recommended->effectiveSize;
    if (model.repeatsOfRows > 1) {
        return isBounded ? IntervalChooser::tr("All three, repeats and the range")
                         : IntervalChooser::tr("All three, and repeats");
    }
    return isBounded ? IntervalChooser::tr("All three, and the metric’s range") : IntervalChooser::tr("All three");
}

Chart plotOf(const MetricView& view, const Summary& summary) {
    Chart plot;
    Extent extent;
    for (const IntervalKind kind : intervalKinds) {
        ChartRow& row = plot.rows.emplace_back();
        row.ink = kind == view.analysis.headline ? Ink::Blue : Ink::Grey;
        if (const Maybe<Interval>& interval = summary.interval(kind)) {
            row.value = summary.mean.value;
            row.whisker = {interval->low, interval->high};
            extent.include(interval->low);
            extent.include(interval->high);
        }
    }
    if (extent.low) {
        constexpr int mostTicks = 5;
        plot.x = valueAxis("", *extent.low, *extent.high, mostTicks);
    }
    return plot;
}

} // namespace

IntervalChooser::IntervalChooser()
    : grid_(new QGridLayout(this)), allowsForTitle_(columnTitle(tr("Allows for"))), boundsTitle_(columnTitle({})) {
    grid_->setContentsMargins(space::apart, space::tight, space::page, space::close);
    grid_->setVerticalSpacing(0);
    grid_->setHorizontalSpacing(space::page);
    grid_->addWidget(columnTitle(tr("Interval")), 0, 0);
    grid_->addWidget(allowsForTitle_, 0, 1);
    grid_->addWidget(boundsTitle_, 0, 2, Qt::AlignRight);
    grid_->addItem(new QSpacerItem(0, scaled(extent::tableRow)), 0, plotColumn);
    grid_->setColumnStretch(0, 1);
    grid_->setColumnStretch(plotColumn, 3);

    for (const IntervalKind kind : intervalKinds) {
        const auto index = static_cast<int>(kind);
        const Row& row = rows_.at(index) = {new QRadioButton(qs(capitalised(intervalName(kind)))),
                                            plainLabel({}, Tone::Muted), new FigureLabel(Type::Text, Qt::AlignRight)};
        row.button->setToolTip(tr("Lead with this interval, and use it in exports"));
        grid_->addWidget(row.button, index + 1, 0);
        grid_->addWidget(row.allowsFor, index + 1, 1);
        grid_->addWidget(row.bounds, index + 1, 2);
        grid_->setRowMinimumHeight(index + 1, scaled(extent::tableRow));
        connect(row.button, &QRadioButton::clicked, this, [this, kind] { emit chosen(kind); });
    }
}

void IntervalChooser::present(const MetricView& view, const ModelAnalysis& model) {
    boundsTitle_->setText(tr("%1 bounds").arg(qs(view.level())));
    for (const IntervalKind kind : intervalKinds) {
        const Row& row = rows_.at(static_cast<std::size_t>(kind));
        row.button->setChecked(kind == view.analysis.headline);
        row.allowsFor->setText(allowanceOf(kind, model));
        row.bounds->setFigure(intervalFigure(view, model, kind));
    }
    plot_ = plotOf(view, model.summary);
    update();
}

QRect IntervalChooser::rectOfRow(std::size_t index) const {
    const QRect cell = grid_->cellRect(static_cast<int>(index) + 1, 0);
    return {space::tight, cell.top(), width() - 2 * space::tight, cell.height()};
}

void IntervalChooser::paintAxis(QPainter& painter, const PlotScale& scale) const {
    painter.setFont(fontOf(Type::Caption));
    painter.setPen(colours().quiet);
    double free = 0; // Where the last label ended.
    for (const Tick& tick : plot_.x.ticks) {
        const double x = scale({tick.value, 0}).x();
        painter.fillRect(QRectF(std::round(x), scale.plot.top(), 1, scale.plot.height()), colours().rule);

        const double half = painter.fontMetrics().horizontalAdvance(qs(tick.label)) / 2.0;
        if (x - half > free && x + half < width()) {
            painter.drawText(QRectF(x - half - 1, space::tight, 2 * half + 2, scale.plot.top() - space::tight),
                             Qt::AlignCenter, qs(tick.label));
            free = x + half + space::close;
        }
    }
}

void IntervalChooser::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colours().page, colours().rule);
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (rows_.at(index).button->isChecked()) {
            paintBox(painter, rectOfRow(index), colours().selected, {}, space::tight);
        }
    }

    const QRect plot =
        grid_->cellRect(1, plotColumn).united(grid_->cellRect(static_cast<int>(rows_.size()), plotColumn));
    const PlotScale scale{plot_, plot.adjusted(space::page, 0, 0, 0)};
    paintAxis(painter, scale);
    painter.setRenderHint(QPainter::Antialiasing);
    drawMarks(painter, ChartStyle::forScreen(), scale);
}

void IntervalChooser::resizeEvent(QResizeEvent* /*event*/) {
    const bool hasRoom = width() >= scaled(narrowestWithReasons);
    allowsForTitle_->setVisible(hasRoom);
    for (const Row& row : rows_) {
        row.allowsFor->setVisible(hasRoom);
    }
}

void IntervalChooser::mousePressEvent(QMouseEvent* event) {
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        if (event->button() == Qt::LeftButton && rectOfRow(index).contains(event->pos())) {
            rows_.at(index).button->click();
        }
    }
}

} // namespace ncv::ui
