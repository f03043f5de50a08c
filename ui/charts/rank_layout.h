#pragma once

#include "core/report/charts/chart.h"
#include "ui/charts/chart_style.h"

#include <QPointF>
#include <QRectF>
#include <QStringList>

#include <cstddef>
#include <optional>
#include <vector>

class QPainter;

namespace ncv::ui {

/// A critical-difference diagram: an axis of mean ranks on top, from which a line runs down and out to each model's
/// name. The better half is named on the left.
class RankLayout {
public:
    /// `top` is the room above the axis's own words. The chart and the style must outlive the layout.
    RankLayout(const Chart& chart, const ChartStyle& style, double width, double top);

    double height() const { return height_; }
    /// What the axis spans, down to the last name.
    QRectF plot() const { return {left_, axisY_, right_ - left_, height_ - axisY_}; }

    void draw(QPainter& painter) const;

    /// The row whose name or line is at that height and side.
    std::optional<std::size_t> rowAt(QPointF position) const;

private:
    struct Name {
        QStringList lines;
        double y = 0; ///< Of its line.
        bool isLeft = true;
    };

    double xOf(double rank) const;
    /// Gives each bar the highest level at which it touches no other, and returns the number of levels.
    std::size_t stackBars();
    double endOfBar(std::size_t row, std::size_t next, double side) const;
    void drawAxis(QPainter& painter) const;
    void drawModel(QPainter& painter, std::size_t row) const;

    const Chart& chart_;
    const ChartStyle& style_;
    double line_; ///< The height of a line of text.
    double nameWidth_ = 0;
    double rankWidth_ = 0;
    double width_;
    double left_ = 0;
    double right_ = 0;
    double axisY_ = 0;
    double height_ = 0;
    std::vector<std::size_t> barLevels_;
    std::vector<Name> names_;
};

} // namespace ncv::ui
