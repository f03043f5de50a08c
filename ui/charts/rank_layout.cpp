#include "ui/charts/rank_layout.h"

#include "core/base/unicode.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QFontMetricsF>
#include <QLineF>
#include <QPainter>
#include <QPen>
#include <QPolygonF>
#include <QString>

#include <algorithm>
#include <cmath>
#include <string>

namespace ncv::ui {
namespace {

constexpr double barPitch = 7;
constexpr double barOverhang = 4; // So that a bar is seen to cross the outer lines.
constexpr double barThickness = 3;
constexpr double tickLength = 5;
constexpr double besideName = 6;
constexpr double markerRadius = 3.2;

} // namespace

RankLayout::RankLayout(const Chart& chart, const ChartStyle& style, double width, double top)
    : chart_(chart), style_(style), line_(std::ceil(QFontMetricsF(style.font).height())), width_(width) {
    constexpr std::size_t longestName = 120;
    constexpr std::size_t manyModels = 12; // Their axis needs the room more than their names do.
    constexpr double oneColumn = 400;
    const double mostShareOfName = chart.rows.size() > manyModels || width < oneColumn ? 0.2 : 0.25;
    const QFontMetricsF metrics(style.font);
    QStringList texts;
    for (const ChartRow& row : chart.rows) {
        texts << qs(shortenedInMiddle(row.name, longestName)).simplified();
        nameWidth_ = std::max(nameWidth_, metrics.horizontalAdvance(texts.back()) + 1);
        rankWidth_ = std::max(rankWidth_, metrics.horizontalAdvance(qs(row.valueText)) + 2 * besideName);
    }
    nameWidth_ = std::min(nameWidth_, mostShareOfName * width);
    left_ = nameWidth_ + besideName + rankWidth_;
    right_ = std::max(width - left_, left_ + 1);
    axisY_ = top + 2 * line_ + tickLength + space::tight;

    // The outermost models come first on each side, so that no two lines cross.
    const std::size_t count = chart.rows.size();
    const double firstY = axisY_ + barPitch * static_cast<double>(stackBars()) + space::related;
    names_.resize(count);
    for (const bool isLeft : {true, false}) {
        double y = firstY;
        for (std::size_t turn = 0; turn < (isLeft ? count + 1 : count) / 2; ++turn) {
            const std::size_t row = isLeft ? turn : count - 1 - turn;
            const QStringList lines = wrapLines(texts[static_cast<qsizetype>(row)], style.font, nameWidth_);
            const double height = static_cast<double>(lines.size()) * line_ + besideName;
            names_[row] = {lines, y + height / 2, isLeft};
            y += height;
        }
        height_ = std::max(height_, y);
    }
}

double RankLayout::xOf(double rank) const {
    return left_ + (right_ - left_) * (rank - chart_.x.min) / (chart_.x.max - chart_.x.min);
}

std::size_t RankLayout::stackBars() {
    std::vector<double> ends; // Of the last bar on each level.
    for (const JoinedRows bar : *chart_.joinedRows) {
        const double start = xOf(*chart_.rows[bar.first].value);
        const auto free = std::ranges::find_if(ends, [&](double end) { return end + 4 * barOverhang < start; });
        barLevels_.push_back(static_cast<std::size_t>(free - ends.begin()));
        ends.resize(std::max(ends.size(), barLevels_.back() + 1));
        ends[barLevels_.back()] = xOf(*chart_.rows[bar.last].value);
    }
    return ends.size();
}

void RankLayout::drawAxis(QPainter& painter) const {
    const QFontMetricsF metrics(style_.font);
    const auto drawCentred = [&](const std::string& text, double x, double baseline) {
        painter.drawText(QPointF(x - metrics.horizontalAdvance(qs(text)) / 2, baseline), qs(text));
    };
    painter.setPen(QPen(style_.palette.quiet, 1));
    const double baseline = axisY_ - tickLength - space::tight;
    drawCentred(chart_.x.title, (left_ + right_) / 2, baseline - line_ - 2);
    painter.drawLine(QLineF(left_, axisY_, right_, axisY_));

    const double widest = metrics.horizontalAdvance(qs(chart_.x.ticks.back().label)) + space::tight;
    double lastLabelled = -widest;
    for (const Tick& tick : chart_.x.ticks) {
        const double x = xOf(tick.value);
        painter.drawLine(QLineF(x, axisY_ - tickLength, x, axisY_));
        if (x - lastLabelled >= widest) {
            drawCentred(tick.label, x, baseline);
            lastLabelled = x;
        }
    }
}

void RankLayout::drawModel(QPainter& painter, std::size_t row) const {
    const ChartRow& model = chart_.rows[row];
    const Name& name = names_[row];
    const QFontMetricsF metrics(style_.font);
    const double x = xOf(*model.value);
    const double end = name.isLeft ? left_ - besideName : right_ + besideName;
    painter.setPen(QPen(style_.colour(model.ink), 1));
    painter.drawPolyline(QPolygonF{QPointF(x, axisY_), QPointF(x, name.y), QPointF(end, name.y)});

    const double halfCapital = metrics.capHeight() / 2;
    const QString rank = qs(model.valueText);
    painter.setPen(style_.palette.quiet);
    painter.drawText(QPointF(name.isLeft ? end - space::tight - metrics.horizontalAdvance(rank) : end + space::tight,
                             name.y + halfCapital),
                     rank);

    painter.setPen(style_.palette.text);
    double baseline = name.y + halfCapital - static_cast<double>(name.lines.size() - 1) * line_ / 2;
    for (const QString& line : name.lines) {
        painter.drawText(
            QPointF(name.isLeft ? nameWidth_ - metrics.horizontalAdvance(line) : width_ - nameWidth_, baseline), line);
        baseline += line_;
    }
}

/// It stops short of the next model's line, which it would seem to join.
double RankLayout::endOfBar(std::size_t row, std::size_t next, double side) const {
    const double x = xOf(*chart_.rows[row].value);
    const double room = next < chart_.rows.size() ? std::abs(xOf(*chart_.rows[next].value) - x) / 3 : barOverhang;
    return x + side * std::clamp(room, 0.5, barOverhang);
}

void RankLayout::draw(QPainter& painter) const {
    painter.setFont(style_.font);
    drawAxis(painter);
    for (std::size_t row = 0; row < names_.size(); ++row) {
        drawModel(painter, row);
    }

    painter.setPen(Qt::NoPen);
    for (const ChartRow& model : chart_.rows) {
        painter.setBrush(style_.colour(model.ink));
        drawMarker(painter, model.marker, {xOf(*model.value), axisY_}, markerRadius);
    }

    painter.setPen(QPen(style_.palette.text, barThickness, Qt::SolidLine, Qt::FlatCap));
    for (std::size_t index = 0; index < barLevels_.size(); ++index) {
        const JoinedRows bar = (*chart_.joinedRows)[index];
        const double y = axisY_ + space::related + barPitch * static_cast<double>(barLevels_[index]);
        painter.drawLine(QLineF(endOfBar(bar.first, bar.first - 1, -1), y, endOfBar(bar.last, bar.last + 1, 1), y));
    }
}

std::optional<std::size_t> RankLayout::rowAt(QPointF position) const {
    for (std::size_t row = 0; row < names_.size(); ++row) {
        const double x = xOf(*chart_.rows[row].value);
        const bool isAlongside = names_[row].isLeft ? position.x() <= x : position.x() >= x;
        if (isAlongside &&
            std::abs(position.y() - names_[row].y) <= static_cast<double>(names_[row].lines.size()) * line_ / 2) {
            return row;
        }
    }
    return std::nullopt;
}

} // namespace ncv::ui
