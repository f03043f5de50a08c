#include "ui/charts/chart_item.h"

#include "core/base/unicode.h"
#include "ui/charts/chart_text.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QAbstractSeries>
#include <QAreaSeries>
#include <QCategoryAxis>
#include <QGraphicsItem>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QList>
#include <QPainter>
#include <QPen>
#include <QRectF>
#include <QString>
#include <QStyleOptionGraphicsItem>
#include <QWidget>
#include <Qt>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace ncv::ui {
namespace {

constexpr std::size_t longestAxisTitle = 90;

QList<QPointF> horizontalSegment(double y, double left = 0, double right = 1) {
    return {{left, y}, {right, y}};
}

QList<QPointF> verticalSegment(double x) {
    return {{x, 0}, {x, 1}};
}

void setAxis(QCategoryAxis& target, const Axis& axis) {
    for (const QString& label : target.categoriesLabels()) {
        target.remove(label);
    }
    target.setStartValue(-1);
    for (const Tick& tick : axis.ticks) {
        // Labels are HTML, and must differ from each other.
        QString label = qs(tick.label).toHtmlEscaped().replace(' ', "&nbsp;");
        while (target.categoriesLabels().contains(label)) {
            label += "<b></b>";
        }
        target.append(label, (tick.value - axis.min) / (axis.max - axis.min));
    }
    target.setTitleText(qs(shortened(axis.title, longestAxisTitle)).toHtmlEscaped());
}

/// Thins a long trace: cuts it into a few hundred groups of points, and keeps the lowest and highest y of each.
std::vector<Point> extremes(const Trace& trace) {
    constexpr std::size_t groups = 300; // About one for every two pixels of the plot.
    const std::size_t groupSize = pointCount(trace) / groups;
    std::vector<Point> kept;
    std::size_t seen = 0;
    for (const auto& run : trace.runs) {
        for (const Point& point : run) {
            if (seen % groupSize == 0) {
                kept.insert(kept.end(), 2, point);
            }
            ++seen;

            Point& low = kept[kept.size() - 2];
            Point& high = kept.back();
            low.y = std::min(low.y, point.y);
            high.y = std::max(high.y, point.y);
        }
    }
    return kept;
}

} // namespace

/// What is drawn without Qt Charts: the grid under its series, or the marks and words over them.
class ChartItem::Layer : public QGraphicsItem {
public:
    enum class Kind { Grid, Marks };

    Layer(ChartItem* owner, Kind kind) : QGraphicsItem(owner), owner_(*owner), kind_(kind) {
        constexpr double underSeries = 1;
        constexpr double overSeries = 100;
        const double z = kind == Kind::Grid ? underSeries : overSeries;
        setZValue(z);
    }

    void resize(QSizeF size) {
        prepareGeometryChange();
        size_ = size;
        update();
    }
    QRectF boundingRect() const override { return {{}, size_}; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        if (kind_ == Kind::Grid) {
            drawGrid(*painter, owner_.style_, owner_.scale());
            return;
        }
        painter->setFont(owner_.style_.font);
        drawMarks(*painter, owner_.style_, owner_.scale());
        drawLegend(*painter, owner_.chart_, owner_.style_, size_.width());
        drawRowTexts(*painter, owner_.chart_, owner_.style_, owner_.plotArea(), size_.width());
    }

private:
    ChartItem& owner_;
    Kind kind_;
    QSizeF size_;
};

ChartItem::ChartItem()
    : x_(new QCategoryAxis),
      y_(new QCategoryAxis),
      band_(new QAreaSeries(new QLineSeries(this), new QLineSeries(this))),
      reference_(new QLineSeries),
      grid_(new Layer(this, Layer::Kind::Grid)),
      overlay_(new Layer(this, Layer::Kind::Marks)) {
    legend()->hide();
    setBackgroundVisible(false);
    layout()->setContentsMargins(0, 0, 0, 0);

    addAxis(x_, Qt::AlignBottom);
    addAxis(y_, Qt::AlignLeft);
    for (QAbstractSeries* series : std::initializer_list<QAbstractSeries*>{band_, reference_}) {
        addSeries(series);
        series->attachAxis(x_);
        series->attachAxis(y_);
    }

    for (QCategoryAxis* axis : {x_, y_}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setGridLineVisible(false); // Qt's has a line at either end, where there is no tick.
        axis->setRange(0, 1);
    }
    y_->setLineVisible(false);
}

void ChartItem::present(Chart chart, const ChartStyle& style, QSizeF size) {
    if (style != style_) {
        style_ = style;
        applyStyle();
    }
    if (chart.x != chart_.x) {
        setAxis(*x_, chart.x);
    }
    if (chart.y != chart_.y) {
        setAxis(*y_, chart.y);
    }
    chart_ = std::move(chart);

    // Under rows, Qt would cut the title and hide the outer labels, so the overlay draws them.
    const bool hasRows = !chart_.rows.empty();
    x_->setTitleVisible(!hasRows);
    x_->setLabelsVisible(!hasRows);
    y_->setVisible(!hasRows);
    updateLines();
    updateReference();
    updateBand();

    setMargins(marginsFor(chart_, style_, size.width()));
    resize(size);
    layout()->activate();
    grid_->resize(size);
    overlay_->resize(size);
}

void ChartItem::applyStyle() {
    constexpr float axisLineStrength = 0.45F;
    for (QCategoryAxis* axis : {x_, y_}) {
        axis->setLabelsFont(style_.font);
        axis->setTitleFont(style_.font);
        axis->setLabelsBrush(style_.text);
        axis->setTitleBrush(style_.text);
        axis->setLinePen(QPen(blend(style_.text, style_.background, axisLineStrength), 1));
    }
    band_->setPen(Qt::NoPen);
    band_->setBrush(style_.tint(Ink::Blue, bandAlpha));
}

QPointF ChartItem::toUnitSquare(Point point) const {
    const PlotScale unitScale{chart_, QRectF(0, 0, 1, 1)};
    const QPointF at = unitScale(point);
    return {at.x(), 1 - at.y()};
}

double ChartItem::referencePosition(double value) const {
    if (chart_.rows.empty()) {
        return toUnitSquare({0, value}).y();
    }
    return toUnitSquare({value, 0}).x();
}

QLineSeries* ChartItem::lineSeries(std::size_t index) {
    if (index == lines_.size()) {
        auto* series = lines_.emplace_back(new QLineSeries);
        addSeries(series);
        series->attachAxis(x_);
        series->attachAxis(y_);
    }
    return lines_[index];
}

void ChartItem::updateLines() {
    constexpr int lineAlpha = 200;
    constexpr int thinnedLineAlpha = 170;

    std::size_t used = 0;
    const auto draw = [&](const std::vector<Point>& points, const QPen& pen) {
        QList<QPointF> scaledPoints;
        for (const Point& point : points) {
            scaledPoints.push_back(toUnitSquare(point));
        }
        QLineSeries* series = lineSeries(used++);
        series->setPen(pen);
        series->replace(scaledPoints);
    };

    for (const Trace& trace : chart_.traces) {
        if (!trace.joined) {
            continue;
        }
        const std::size_t count = pointCount(trace);
        if (count > mostMarkers) {
            draw(extremes(trace), QPen(style_.tint(trace.ink, thinnedLineAlpha), 1));
        } else if (count <= mostUncrowdedPoints || trace.marker == Marker::None) {
            for (const auto& run : trace.runs) {
                draw(run, QPen(style_.tint(trace.ink, lineAlpha), traceLineWidth));
            }
        }
    }

    // Series left over from an earlier chart are emptied, and kept for the next.
    for (; used < lines_.size(); ++used) {
        lines_[used]->replace(QList<QPointF>());
    }
}

void ChartItem::updateReference() {
    reference_->setVisible(chart_.reference.has_value());
    if (!chart_.reference) {
        return;
    }

    constexpr double lineWidth = 1.2;
    const double at = referencePosition(chart_.reference->value);
    if (chart_.rows.empty()) {
        reference_->setPen(QPen(style_.colour(Ink::Blue), lineWidth, Qt::DashLine));
        reference_->replace(horizontalSegment(at));
    } else {
        reference_->setPen(QPen(style_.colour(Ink::Grey), lineWidth, Qt::DashLine));
        reference_->replace(verticalSegment(at));
    }
}

void ChartItem::updateBand() {
    const bool hasBand = chart_.reference && chart_.reference->band;
    band_->setVisible(hasBand);
    if (!hasBand) {
        return;
    }

    const double low = referencePosition(chart_.reference->band->first);
    const double high = referencePosition(chart_.reference->band->second);
    if (chart_.rows.empty()) {
        band_->lowerSeries()->replace(horizontalSegment(low));
        band_->upperSeries()->replace(horizontalSegment(high));
    } else {
        band_->lowerSeries()->replace(horizontalSegment(0, low, high));
        band_->upperSeries()->replace(horizontalSegment(1, low, high));
    }
}

} // namespace ncv::ui
