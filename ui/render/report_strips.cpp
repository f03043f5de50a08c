#include "ui/render/strip.h"

#include "core/report/charts/chart.h"
#include "ui/charts/chart_item.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"

#include <QFont>
#include <QPointF>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <utility>
#include <variant>

namespace ncv::ui {
namespace {

/// The space above each kind of block.
namespace above {
constexpr double subtitle = 3;
constexpr double heading = 24;
constexpr double subheading = 16;
constexpr double paragraph = 8;
constexpr double listItem = 6;
constexpr double panel = 14;
constexpr double figureList = 14;
constexpr double tableCaption = 18;
constexpr double footnote = 5;
constexpr double chart = 18;
constexpr double chartCaption = 5;
} // namespace above

constexpr double panelInset = 18;   // Left and right of a panel's text.
constexpr double panelPadding = 11; // Above and below it.
constexpr double figureGutter = 30; // Between the columns of a list of figures.

/// Turns each block of a report into strips.
class Typesetter {
public:
    explicit Typesetter(QSizeF area) : area_(area), width_(area.width()) {}

    std::vector<Strip> set(const Report& report) {
        addLines(qs(report.title), TextStyle(24, ink::text, QFont::Bold), 0);
        addLines(qs(report.subtitle), TextStyle(13, ink::muted), above::subtitle);
        for (std::size_t block = 0; block < report.blocks.size(); ++block) {
            if (const auto pair = chartPairAt(report, block)) {
                addPair(*pair->first, *pair->second);
                ++block;
            } else {
                std::visit([this](const auto& content) { add(content); }, report.blocks[block]);
            }
        }
        return std::move(strips_);
    }

private:
    /// A strip for each line, with neither the first nor the last left alone on a page.
    void addLines(const QString& text, const TextStyle& style, double spaceBefore, double indent = 0) {
        const QStringList lines = wrapLines(text.simplified(), style.font, width_ - indent);
        for (qsizetype index = 0; index < lines.size(); ++index) {
            const bool isFirst = index == 0;
            const bool isLast = index + 1 == lines.size();
            const bool isLastButOne = index + 2 == lines.size();
            const double space = isFirst ? spaceBefore : 0;
            strips_.push_back(
                {.height = style.leading, .spaceBefore = space, .keepWithNext = (isFirst && !isLast) || isLastButOne});
            strips_.back().addText(lines[index], style, {indent, 0});
        }
    }

    /// Keeps the strips from `first` on together with the next one that is added.
    void keepFrom(std::size_t first) {
        for (; first < strips_.size(); ++first) {
            strips_[first].keepWithNext = true;
        }
    }

    void add(const Heading& heading) {
        const std::size_t first = strips_.size();
        if (heading.level == 1) {
            addLines(qs(heading.text), TextStyle(16, ink::accent, QFont::Bold), above::heading);
        } else {
            addLines(qs(heading.text), TextStyle(13, ink::text, QFont::Bold), above::subheading);
        }
        for (Strip& line : std::span(strips_).subspan(first)) {
            line.role = StripRole::Heading;
        }
        keepFrom(first);
    }

    void add(const Paragraph& paragraph) { addLines(qs(paragraph.text), body_, above::paragraph); }

    void add(const BulletList& list) {

        constexpr double itemIndent = 14;
        constexpr double bulletIndent = 2;

        for (const std::string& item : list.items) {
            if (list.holdsReferences) {
                addLines(qs(item), TextStyle(11), above::subtitle);
                continue;
            }
            const std::size_t first = strips_.size();
            addLines(qs(item), body_, above::listItem, itemIndent);
            strips_[first].addText("•", TextStyle(13, ink::muted), {bulletIndent, 0});
        }
    }

    /// Puts a shaded background, with a bar at its left, behind the panel's text, which ends at `textBottom`.
    void addPanel(Strip panel, double textBottom) {
        constexpr double barWidth = 3;
        panel.height = textBottom + panelPadding;
        panel.spaceBefore = above::panel;

        const FillMark background{{0, 0, width_, panel.height}, ink::wash};
        const FillMark bar{{0, 0, barWidth, panel.height}, ink::accent};
        panel.marks.insert(panel.marks.begin(), {background, bar});
        strips_.push_back(std::move(panel));
    }

    double panelTextWidth() const { return width_ - 2 * panelInset; }

    /// A title, a figure in large type and a remark, in one of the estimate's three columns. Returns the y below them.
    double addEstimateColumn(Strip& panel, int column, const std::array<std::string, 3>& texts,
                             const TextStyle& style) const {
        constexpr double gutter = 12;
        constexpr double figureLine = 38;
        const double pitch = panelTextWidth() / 3;
        const double left = panelInset + column * pitch;
        const auto& [title, figure, remark] = texts;

        double y = panel.addParagraph(qs(title), small_, {left, panelPadding}, pitch - gutter);
        // Long numbers are set smaller. The figures of all columns share a baseline.
        TextStyle fitted = style;
        while (fitted.widthOf(qs(figure)) > pitch - gutter && fitted.font.pixelSize() > small_.font.pixelSize() / 2) {
            fitted = TextStyle(fitted.font.pixelSize() - 1, style.colour, style.font.weight());
        }
        constexpr double baseline = 29;
        panel.addText(qs(figure), fitted, {left, y + baseline - fitted.ascent()});
        y += figureLine;
        return panel.addParagraph(qs(remark), TextStyle(11, ink::muted), {left, y}, pitch - gutter);
    }

    void add(const Estimate& estimate) {
        Strip panel{.keepWithNext = true};
        const TextStyle boundsStyle(18, ink::text, QFont::Bold);
        double y = addEstimateColumn(panel, 0, {estimate.metric, estimate.value, estimate.basis},
                                     TextStyle(30, ink::accent, QFont::Bold));
        const EstimateInterval& interval = estimate.interval;
        y = std::max(y, addEstimateColumn(panel, 1, {interval.title, interval.bounds, interval.remark}, boundsStyle));
        y = panel.addParagraph(qs(estimate.warning), TextStyle(12, ink::text, QFont::Bold), {panelInset, y},
                               panelTextWidth());
        addPanel(std::move(panel), y);
    }

    void add(const Verdict& verdict) {
        constexpr double aboveDetail = 3;
        const TextStyle verdictStyle(14, ink::text, QFont::Bold);

        Strip panel;
        double y = panel.addParagraph(qs(verdict.text), verdictStyle, {panelInset, panelPadding}, panelTextWidth());
        if (!verdict.detail.empty()) {
            y = panel.addParagraph(qs(verdict.detail), TextStyle(12), {panelInset, y + aboveDetail}, panelTextWidth());
        }
        addPanel(std::move(panel), y);
    }

    /// How many columns of labels and values fit side by side.
    std::size_t columnsFor(const FigureList& figures, const TextStyle& valueStyle) const {
        constexpr double labelToValue = 8;
        constexpr std::size_t mostColumns = 3;

        double widest = 0;
        for (const FigureLine& line : figures.lines) {
            widest =
                std::max(widest, small_.widthOf(qs(line.label)) + valueStyle.widthOf(qs(line.value)) + labelToValue);
        }
        const auto fitting = static_cast<std::size_t>((width_ + figureGutter) / (widest + figureGutter));
        return std::clamp<std::size_t>(fitting, 1, mostColumns);
    }

    void add(const FigureList& figures) {
        constexpr double rowGap = 3;
        const TextStyle valueStyle(12);
        const std::size_t columns = columnsFor(figures, valueStyle);
        const std::size_t rows = (figures.lines.size() + columns - 1) / columns;
        const double columnPitch = (width_ + figureGutter) / static_cast<double>(columns);
        const double rowHeight = valueStyle.leading + rowGap;

        Strip strip{.height = static_cast<double>(rows) * rowHeight, .spaceBefore = above::figureList};
        for (std::size_t index = 0; index < figures.lines.size(); ++index) {
            const std::size_t column = index / rows;
            const std::size_t row = index % rows;
            const QPointF at(static_cast<double>(column) * columnPitch, static_cast<double>(row) * rowHeight);
            strip.addText(qs(figures.lines[index].label), small_, at);

            const QString value = qs(figures.lines[index].value);
            const double valueLeft = columnPitch - figureGutter - valueStyle.widthOf(value);
            strip.addText(value, valueStyle, at + QPointF(valueLeft, 0));
        }
        strips_.push_back(std::move(strip));
    }

    void add(const Table& table) {
        if (!table.caption.empty()) {
            const std::size_t first = strips_.size();
            addLines(qs(table.numberedCaption()), small_, above::tableCaption);
            keepFrom(first);
        }
        addTableStrips(strips_, table, area_);
        if (!table.fullFootnote().empty()) {
            strips_.back().keepWithNext = true;
            addLines(qs(table.fullFootnote()), TextStyle(11, ink::muted), above::footnote);
        }
    }

    void add(const Chart& chart) {
        constexpr double roomForText = 130; // A heading and the caption must fit on the chart's page.
        const QSizeF size = paperSize(chart, width_);
        const double height = std::min(size.height(), area_.height() - roomForText);
        strips_.push_back({.height = height,
                           .spaceBefore = above::chart,
                           .keepWithNext = true,
                           .role = StripRole::Chart,
                           .marks = {ChartMark{{(width_ - size.width()) / 2, 0, size.width(), height}, chart}}});

        const std::size_t first = strips_.size();
        addLines(qs(chart.numberedCaption()), small_, above::chartCaption);
        keepFrom(first);
        strips_.back().keepWithNext = false;
    }

    void addPair(const Chart& left, const Chart& right) {
        const double width = (width_ - figureGutter) / 2;
        const double height = std::max(paperSize(left, width).height(), paperSize(right, width).height());
        Strip strip{.spaceBefore = above::chart, .role = StripRole::Chart};
        double x = 0;
        for (const Chart* chart : {&left, &right}) {
            strip.marks.emplace_back(ChartMark{{x, 0, width, height}, *chart});
            const double bottom = strip.addParagraph(qs(chart->numberedCaption()), TextStyle(11, ink::muted),
                                                     {x, height + above::chartCaption}, width);
            strip.height = std::max(strip.height, bottom);
            x += width + figureGutter;
        }
        strips_.push_back(std::move(strip));
    }

    QSizeF area_;
    double width_;
    TextStyle body_{13};
    TextStyle small_{12, ink::muted};
    std::vector<Strip> strips_;
};

} // namespace

std::vector<Strip> stripsOf(const Report& report, QSizeF area) {
    return Typesetter(area).set(report);
}

} // namespace ncv::ui
