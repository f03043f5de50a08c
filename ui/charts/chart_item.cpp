#include "ui/charts/chart_item.h"

#include "core/study/presentation.h"
#include "ui/charts/chart_text.h"

#include <QAbstractSeries>
#include <QAreaSeries>
#include <QCategoryAxis>
#include <QGraphicsItem>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QList>
#include <QPen>
#include <QStyleOptionGraphicsItem>
#include <QValueAxis>
#include <QWidget>
#include <Qt>

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace ncv::ui {
namespace {

QList<QPointF> horizontalSegment(double y, double left = 0, double right = 1) {
    return {{left, y}, {right, y}};
}

QList<QPointF> verticalSegment(double x) {
    return {{x, 0}, {x, 1}};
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
        const bool hasPlot = !owner_.chart_.joinedRows;
        painter->setFont(owner_.style_.font);
        if (hasPlot) {
            (kind_ == Kind::Grid ? drawGrid : drawMarks)(*painter, owner_.style_, owner_.scale());
        }
        if (kind_ == Kind::Marks) {
            drawWords(*painter, owner_.style_, owner_.scale(), size_);
        }
    }

private:
    ChartItem& owner_;
    Kind kind_;
    QSizeF size_;
};

ChartItem::ChartItem()
    : x_(new QValueAxis),
      y_(new QValueAxis),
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

    for (QValueAxis* axis : {x_, y_}) {
        axis->setVisible(false);
        axis->setRange(0, 1);
    }
    band_->setPen(Qt::NoPen);
}

void ChartItem::present(Chart chart, const ChartStyle& style, QSizeF size) {
    style_ = style;
    chart_ = std::move(chart);
    updateLines();
    updateReference();
    updateBand();

    resize(size);
    setPlotArea(plotAreaOf(chart_, style_, size));
    layout()->activate();
    grid_->resize(size);
    overlay_->resize(size);
}

QPointF ChartItem::toUnitSquare(Point point) const {
    const PlotScale unitScale{chart_, QRectF(0, 0, 1, 1)};
    const QPointF at = unitScale(point);
    return {at.x(), 1 - at.y()};
}

double ChartItem::referencePosition(double value) const {
    return chart_.rows.empty() ? toUnitSquare({0, value}).y() : toUnitSquare({value, 0}).x();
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
        if (!trace.joined || trace.stroke != Stroke::Scores) {
            continue;
        }
        const std::size_t count = pointCount(trace);
        if (count > mostMarkers) {
            draw(extremes(trace), QPen(style_.tint(trace.ink, thinnedLineAlpha), 1));
        } else if (count <= mostUncrowdedPoints || trace.marker == Marker::None) {
            for (const auto& run : trace.runs) {
                draw(run, style_.linePen(trace.ink));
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

    const double at = referencePosition(chart_.reference->value);
    reference_->setPen(referencePen(chart_, style_));
    reference_->replace(chart_.rows.empty() ? horizontalSegment(at) : verticalSegment(at));
}

void ChartItem::updateBand() {
    const bool hasBand = chart_.reference && chart_.reference->band;
    band_->setVisible(hasBand);
    if (!hasBand) {
        return;
    }

    band_->setBrush(style_.tint(referenceInk(chart_), bandAlpha));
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

void paintChart(QPainter& painter, const Chart& chart, const QRectF& target) {
    QGraphicsScene scene;
    auto* item = new ChartItem;
    scene.addItem(item);
    item->present(chart, ChartStyle::forPaper(chart.look), target.size());
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    scene.render(&painter, target, QRectF({}, target.size()));
    painter.restore();
}

QSizeF paperSize(const Chart& chart, double pageWidth) {
    constexpr double oneColumn = 309; // With a picture's margins, 85 mm.
    const int heightWithoutRows = chart.standsInPair && chart.look.width == ChartWidth::OneColumn ? 220 : 260;
    constexpr double widestSquare = 360; // Any more would be blank.
    const double widest = chart.isSquare ? std::min(pageWidth, widestSquare) : pageWidth;
    const double width = chart.look.width == ChartWidth::OneColumn ? oneColumn : widest;
    return {width, static_cast<double>(heightFor(chart, ChartStyle::forPaper(chart.look), width, heightWithoutRows))};
}

} // namespace ncv::ui
