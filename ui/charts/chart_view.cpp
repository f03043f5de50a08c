#include "ui/charts/chart_view.h"

#include "ui/charts/chart_item.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/chart_text.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QGraphicsScene>
#include <QPainter>
#include <QPalette>
#include <QString>
#include <QToolTip>
#include <Qt>

#include <cmath>
#include <utility>

namespace ncv::ui {
namespace {

constexpr int narrowestChart = 300;
constexpr int leastHeightInLines = 15; // Of a chart without rows, which may grow to twice that.

} // namespace

ChartView::ChartView(QWidget* parent) : QGraphicsView(parent), item_(new ChartItem) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(item_);

    setInteractive(false);
    setFocusPolicy(Qt::NoFocus); // The keyboard reaches the chart's commands through the button under it.
    setMouseTracking(true);

    const QPalette::ColorRole pageBackground = isDark(palette()) ? QPalette::Window : QPalette::Base;
    viewport()->setBackgroundRole(pageBackground);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(narrowestChart);
}

void ChartView::setChart(Chart chart) {
    if (chart != chart_) {
        chart_ = std::move(chart);
        setAccessibleName(qs(chart_.title));
        setAccessibleDescription(qs(chart_.caption));
        redraw();
    }
}

void ChartView::describeFoldsWith(std::function<std::string(std::size_t)> describe) {
    describe_ = std::move(describe);
}

void ChartView::redraw() {
    const ChartStyle style = ChartStyle::forScreen(palette(), font());
    const int needed = heightFor(chart_, style, width(), leastHeightInLines * fontMetrics().height());
    const int tallest = chart_.rows.empty() ? 2 * needed : needed;
    setMinimumHeight(needed);
    setMaximumHeight(tallest);

    setSceneRect(rect());
    item_->present(chart_, style, size());
}

/// The scene has no tooltips, and would answer the request for one by hiding the fold's.
bool ChartView::viewportEvent(QEvent* event) {
    return event->type() == QEvent::ToolTip || QGraphicsView::viewportEvent(event);
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    redraw();
}

void ChartView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        redraw();
    }
}

QPoint ChartView::positionOfFold(std::size_t row) const {
    const PlotScale scale = item_->scale();
    const double middle = (chart_.y.min + chart_.y.max) / 2;
    return scale({static_cast<double>(row + 1), middle}).toPoint();
}

std::optional<std::size_t> ChartView::foldAt(QPointF position) const {
    if (!describe_ || !item_->plotArea().contains(position)) {
        return std::nullopt;
    }
    const double fold = std::round(item_->scale().valueAtX(position.x()));
    if (fold < 1 || fold > chart_.x.max) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(fold) - 1;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    QString tip; // An empty one hides the tooltip.
    if (const auto fold = foldAt(event->position())) {
        viewport()->setCursor(Qt::PointingHandCursor);
        tip = plainTip(describe_(*fold));
    } else {
        viewport()->setCursor(Qt::ArrowCursor);
    }
    QToolTip::showText(event->globalPosition().toPoint(), tip, this);
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (const auto fold = foldAt(event->position()); fold && event->button() == Qt::LeftButton) {
        emit foldClicked(*fold);
    }
}

/// The page around the chart scrolls, not the chart.
void ChartView::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace ncv::ui
