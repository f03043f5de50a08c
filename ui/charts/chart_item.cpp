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
#include <iterator>
#include <utility>

namespace ncv::ui {
namespace {

constexpr std::size_t mostJoinedPoints = 40; // Beyond, lines between markers only hide them.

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
    target.setTitleText(qs(shortened(axis.title, 90)).toHtmlEscaped());
}

/// The lowest and the highest point of each of some hundred stretches.
std::vector<Point> extremes(const Trace& trace) {
    const std::size_t stretch = pointCount(trace) / 300;
    std::vector<Point> kept;
    std::size_t seen = 0;
    for (const auto& run : trace.runs) {
        for (const Point& point : run) {
            if (seen++ % stretch == 0) {
                kept.insert(kept.end(), 2, point);
            }
            Point& low = kept[kept.size() - 2];
            low.y = std::min(low.y, point.y);
            kept.back().y = std::max(kept.back().y, point.y);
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
        setZValue(kind == Kind::Grid ? 1 : 100);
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
    if (std::exchange(style_, style) != style) {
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
    x_->setTitleVisible(chart_.rows.empty());
    x_->setLabelsVisible(chart_.rows.empty());
    y_->setVisible(chart_.rows.empty());
    updateLines();
    updateReference();
    setMargins(marginsFor(chart_, style_, size.width()));
    resize(size);
    layout()->activate();
    grid_->resize(size);
    overlay_->resize(size);
}

void ChartItem::applyStyle() {
    for (QCategoryAxis* axis : {x_, y_}) {
        axis->setLabelsFont(style_.font);
        axis->setTitleFont(style_.font);
        axis->setLabelsBrush(style_.text);
        axis->setTitleBrush(style_.text);

        axis->setLinePen(QPen(blend(style_.text, style_.background, 0.45F), 1));
    }
    band_->setPen(Qt::NoPen);
    band_->setBrush(style_.tint(Ink::Blue, 40));
}

QPointF ChartItem::unit(Point point) const {
    const QPointF at = PlotScale{chart_, {0, 0, 1, 1}}(point);
    return {at.x(), 1 - at.y()};
}

QLineSeries* ChartItem::line(std::size_t index) {
    if (index == lines_.size()) {
        auto* series = lines_.emplace_back(new QLineSeries);
        addSeries(series);
        series->attachAxis(x_);
        series->attachAxis(y_);
    }
    return lines_[index];
}

void ChartItem::updateLines() {
    std::size_t used = 0;
    const auto draw = [&](const std::vector<Point>& points, const QPen& pen) {
        QList<QPointF> scaledPoints;
        std::ranges::transform(points, std::back_inserter(scaledPoints), [&](Point point) { return unit(point); });
        QLineSeries* series = line(used++);
        series->setPen(pen);
        series->replace(scaledPoints);
    };
    for (const Trace& trace : chart_.traces) {
        const std::size_t count = pointCount(trace);
        if (trace.joined && count > mostMarkers) {
            draw(extremes(trace), QPen(style_.tint(trace.ink, 170), 1));
        } else if (trace.joined && (count <= mostJoinedPoints || trace.marker == Marker::None)) {
            for (const auto& run : trace.runs) {
                draw(run, QPen(style_.tint(trace.ink, 200), 1.4));
            }
        }
    }
    for (; used < lines_.size(); ++used) {
        lines_[used]->replace(QList<QPointF>());
    }
}

void ChartItem::updateReference() {
    const auto& reference = chart_.reference;
    const bool upright = !chart_.rows.empty();
    const auto position = [&](double value) { return upright ? unit({value, 0}).x() : unit({0, value}).y(); };
    const auto segment = [](double x1, double y1, double x2, double y2) { return QList<QPointF>{{x1, y1}, {x2, y2}}; };
    reference_->setVisible(reference.has_value());
    band_->setVisible(reference && reference->band);
    if (reference) {
        const double at = position(reference->value);
        reference_->setPen(QPen(style_.colour(upright ? Ink::Grey : Ink::Blue), 1.2, Qt::DashLine));
        reference_->replace(upright ? segment(at, 0, at, 1) : segment(0, at, 1, at));
    }
    if (reference && reference->band) {
        const double low = position(reference->band->first);
        const double high = position(reference->band->second);
        band_->lowerSeries()->replace(upright ? segment(low, 0, high, 0) : segment(0, low, 1, low));
        band_->upperSeries()->replace(upright ? segment(low, 1, high, 1) : segment(0, high, 1, high));
    }
}

} // namespace ncv::ui
