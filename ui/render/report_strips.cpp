#include "ui/render/report_strips.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "ui/charts/chart_painter.h"
#include "ui/common/qt_text.h"
#include "ui/common/wrapping.h"
#include "ui/render/table_strips.h"

#include <QFont>
#include <QPointF>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <string>
#include <utility>
#include <variant>

namespace ncv::ui {
namespace {

class Typesetter {
public:
    explicit Typesetter(QSizeF area) : area_(area), width_(area.width()) {}

    std::vector<Strip> set(const Report& report) {
        addLines(qs(report.title), TextStyle(24, ink::text, QFont::Bold), 0);
        addLines(qs(report.subtitle), TextStyle(13, ink::muted), 3);
        for (const Block& block : report.blocks) {
            std::visit([this](const auto& content) { add(content); }, block);
        }
        return std::move(strips_);
    }

private:
    /// A strip for each line, with neither the first nor the last left alone on a page.
    void addLines(const QString& text, const TextStyle& style, double spaceBefore, double indent = 0) {
        const QStringList lines = wrapLines(text.simplified(), style.font, width_ - indent);
        for (qsizetype index = 0; index < lines.size(); ++index) {
            const bool keep = index + 1 < lines.size() && (index == 0 || index + 2 == lines.size());
            strips_.push_back(
                {.height = style.leading, .spaceBefore = index == 0 ? spaceBefore : 0, .keepWithNext = keep});
            strips_.back().addText(lines[index], style, {indent, 0});
        }
    }

    void keepFrom(std::size_t first) {
        for (; first < strips_.size(); ++first) {
            strips_[first].keepWithNext = true;
        }
    }

    void add(const Heading& heading) {
        const std::size_t first = strips_.size();
        addLines(qs(heading.text),
                 heading.level == 1 ? TextStyle(16, ink::accent, QFont::Bold) : TextStyle(13, ink::text, QFont::Bold),
                 heading.level == 1 ? 24 : 16);
        keepFrom(first);
    }

    void add(const Paragraph& paragraph) { addLines(qs(paragraph.text), body_, 8); }

    void add(const BulletList& list) {
        const std::size_t start = strips_.size();
        for (const std::string& item : list.items) {
            if (list.items.size() <= 5) {
                keepFrom(start);
            }
            const std::size_t first = strips_.size();
            addLines(qs(item), body_, 6, 14);
            strips_[first].addText("•", TextStyle(13, ink::muted), {2, 0});
        }
    }

    void addPanel(Strip panel, double bottom) {
        panel.height = bottom + 11;
        panel.spaceBefore = 14;
        panel.marks.insert(panel.marks.begin(), {FillMark{{0, 0, width_, panel.height}, ink::wash},
                                                 FillMark{{0, 0, 3, panel.height}, ink::accent}});
        strips_.push_back(std::move(panel));
    }

    void add(const Estimate& estimate) {
        const TextStyle value(30, ink::accent, QFont::Bold);
        const TextStyle interval(15);
        const double inner = width_ - 2 * inset;
        Strip panel{.keepWithNext = true};
        double y = panel.addParagraph(qs(estimate.metric), TextStyle(13, ink::text, QFont::Bold), {inset, 10}, inner);
        panel.addText(qs(estimate.value), value, {inset, y});
        const double beside = value.widthOf(qs(estimate.value)) + 16;
        if (beside + interval.widthOf(qs(estimate.interval)) <= inner) {
            panel.addText(qs(estimate.interval), interval, {inset + beside, y + value.ascent() - interval.ascent()});
            y += value.leading;
        } else {
            y = panel.addParagraph(qs(estimate.interval), interval, {inset, y + value.leading}, inner);
        }
        y = panel.addParagraph(qs(estimate.remark), small_, {inset, y}, inner);
        addPanel(std::move(panel), y);
    }

    void add(const Verdict& verdict) {
        Strip panel;
        double y = panel.addParagraph(qs(verdict.text), TextStyle(14, ink::text, QFont::Bold), {inset, 11},
                                      width_ - 2 * inset);
        y = panel.addParagraph(qs(verdict.detail), TextStyle(12), {inset, y + (verdict.detail.empty() ? 0 : 3)},
                               width_ - 2 * inset);
        addPanel(std::move(panel), y);
    }

    void add(const FigureList& figures) {
        constexpr double gutter = 30;
        const TextStyle value(12);
        double widest = 0;
        for (const FigureLine& line : figures.lines) {
            widest = std::max(widest, small_.widthOf(qs(line.label)) + value.widthOf(qs(line.value)) + 8);
        }
        const auto columns =
            std::clamp<std::size_t>(static_cast<std::size_t>((width_ + gutter) / (widest + gutter)), 1, 3);
        const std::size_t rows = (figures.lines.size() + columns - 1) / columns;
        const double pitch = (width_ + gutter) / static_cast<double>(columns);
        const double rowHeight = value.leading + 3;
        Strip strip{.height = static_cast<double>(rows) * rowHeight, .spaceBefore = 14};
        for (std::size_t index = 0; index < figures.lines.size(); ++index) {
            const std::size_t column = index / rows;
            const QPointF at(static_cast<double>(column) * pitch, static_cast<double>(index % rows) * rowHeight);
            const QString text = qs(figures.lines[index].value);
            strip.addText(qs(figures.lines[index].label), small_, at);
            strip.addText(text, value, at + QPointF(pitch - gutter - value.widthOf(text), 0));
        }
        strips_.push_back(std::move(strip));
    }

    void add(const Table& table) {
        if (!table.caption.empty()) {
            const std::size_t first = strips_.size();
            addLines(qs(cat("Table ", ++tables_, ". ", table.caption)), small_, 18);
            keepFrom(first);
        }
        addTableStrips(strips_, table, area_);
        if (!table.footnote.empty()) {
            strips_.back().keepWithNext = true;
            addLines(qs(table.footnote), TextStyle(11, ink::muted), 5);
        }
    }

    void add(const Chart& chart) {
        const double height = std::min<double>(paperHeight(chart, width_), area_.height() - 130);
        strips_.push_back({.height = height,
                           .spaceBefore = 18,
                           .keepWithNext = true,
                           .mayShrink = true,
                           .marks = {ChartMark{{0, 0, width_, height}, chart}}});
        addLines(qs(cat("Figure ", ++figures_, ". ", chart.caption)), small_, 0);
    }

    static constexpr double inset = 18;
    QSizeF area_;
    double width_;
    TextStyle body_{13};
    TextStyle small_{12, ink::muted};
    std::vector<Strip> strips_;
    int tables_ = 0;
    int figures_ = 0;
};

} // namespace

std::vector<Strip> stripsOf(const Report& report, QSizeF area) {
    return Typesetter(area).set(report);
}

} // namespace ncv::ui
