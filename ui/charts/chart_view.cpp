#include "ui/charts/chart_view.h"

#include "core/report/charts/chart_description.h"
#include "ui/charts/chart_item.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/charts/chart_text.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QGraphicsScene>
#include <QLineF>
#include <QPainter>
#include <QPalette>
#include <QSizePolicy>
#include <QToolTip>
#include <Qt>

#include <cmath>
#include <ranges>
#include <utility>

namespace ncv::ui {

ChartView::ChartView(QWidget* parent) : QGraphicsView(parent), item_(new ChartItem) {
    setScene(new QGraphicsScene(this));
    scene()->setItemIndexMethod(QGraphicsScene::NoIndex);
    scene()->addItem(item_);

    setInteractive(false);
    setFocusPolicy(Qt::NoFocus); // The keyboard reaches the chart's commands through the buttons above it.
    setMouseTracking(true);

    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QSizePolicy policy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void ChartView::setChart(Chart chart) {
    if (chart != chart_) {
        chart_ = std::move(chart);
        setAccessibleName(qs(chart_.title));
        setAccessibleDescription(qs(textAlternative(chart_)));
        if (heightForWidth(width()) != height()) {
            updateGeometry();
        }
        redraw();
    }
}

void ChartView::describeFoldsWith(std::function<std::string(std::size_t)> describe) {
    describe_ = std::move(describe);
}

int ChartView::heightForWidth(int width) const {
    constexpr int heightWithoutRows = 320;
    return heightFor(chart_, ChartStyle::forScreen(chart_.look), width, scaled(heightWithoutRows));
}

void ChartView::redraw() {
    setSceneRect(rect());
    item_->present(chart_, ChartStyle::forScreen(chart_.look), size());
}

/// The scene has no tooltips, and would answer the request for one by hiding the fold's.
bool ChartView::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) {
        emit foldPointedAt(std::nullopt);
    }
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

QPoint ChartView::positionOf(Point point) const {
    return item_->scale()(point).toPoint();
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

std::string ChartView::detailsAt(QPointF position) const {
    if (const auto fold = foldAt(position)) {
        return describe_(*fold);
    }

    if (chart_.joinedRows) {
        const ChartStyle style = ChartStyle::forScreen(chart_.look);
        const auto row = rankLayoutOf(chart_, style, width()).rowAt(position);
        return row ? rowDetails(chart_.rows[*row]) : "";
    }

    const PlotScale scale = item_->scale();
    double nearest = space::related;
    std::string details;
    for (const Trace& trace : chart_.traces) {
        for (const Point& point : trace.runs | std::views::join) {
            if (const double distance = QLineF(scale(point), position).length(); distance <= nearest) {
                nearest = distance;
                details = pointDetails(chart_, trace, point);
            }
        }
    }

    const double row =
        (position.y() - scale.plot.top()) / scale.plot.height() * static_cast<double>(chart_.rows.size());
    if (details.empty() && !chart_.rows.empty() && row >= 0 && row < static_cast<double>(chart_.rows.size())) {
        return rowDetails(chart_.rows[static_cast<std::size_t>(row)]);
    }
    return details;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<std::size_t> fold = foldAt(event->position());
    viewport()->setCursor(fold ? Qt::PointingHandCursor : Qt::ArrowCursor);
    emit foldPointedAt(fold);

    // An empty text hides the tooltip.
    QToolTip::showText(event->globalPosition().toPoint(), plainTip(detailsAt(event->position())), this);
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
