#pragma once

#include "core/report/charts/chart.h"

#include <QEvent>
#include <QGraphicsView>
#include <QMouseEvent>
#include <QPoint>
#include <QPointF>
#include <QResizeEvent>
#include <QSize>
#include <QWheelEvent>
#include <QWidget>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

namespace ncv::ui {

class ChartItem;

/// A chart on screen, in the theme's colours. Hovering gives exact values.
class ChartView : public QGraphicsView {
    Q_OBJECT
public:
    explicit ChartView(QWidget* parent = nullptr);

    void setChart(Chart chart);
    const Chart& chart() const { return chart_; }

    /// Makes the chart one of folds along x: hovering describes a fold, and a click reports it.
    void describeFoldsWith(std::function<std::string(std::size_t row)> describe);

    /// Where the point lies in the viewport.
    QPoint positionOf(Point point) const;

    QSize sizeHint() const override { return {0, heightForWidth(width())}; }
    QSize minimumSizeHint() const override { return {}; }
    int heightForWidth(int width) const override;

signals:
    void foldClicked(std::size_t row);
    void foldPointedAt(std::optional<std::size_t> row);

protected:
    bool viewportEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void redraw();
    std::optional<std::size_t> foldAt(QPointF position) const;

    /// Empty where there is nothing to describe.
    std::string detailsAt(QPointF position) const;

    Chart chart_;
    ChartItem* item_;
    std::function<std::string(std::size_t)> describe_;
};

} // namespace ncv::ui
