#include "ui/render/table_strips.h"

#include "ui/common/qt_text.h"
#include "ui/common/wrapping.h"

#include <QChar>
#include <QFont>
#include <QHash>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <numeric>

namespace ncv::ui {
namespace {

constexpr double leastGap = 12;
constexpr double padding = 2.5;

double sum(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

class TableSetter {
public:
    TableSetter(const Table& table, double width, int fontSize)
        : table_(table), width_(width), body_(fontSize), head_(fontSize, ink::text, QFont::Bold) {
        measure();
    }

    bool fits() const { return sum(least_) <= room(); }

    void addTo(std::vector<Strip>& strips, double pageHeight) {
        distribute();
        const std::size_t header = strips.size();
        strips.push_back(headerStrip());
        const auto linesPerPage = static_cast<qsizetype>(0.85 * pageHeight / body_.leading);
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            const std::vector<QStringList> cells = wrapped(table_.rows[row]);
            const qsizetype lines = std::ranges::max(cells, {}, &QStringList::size).size();
            const qsizetype step = lines > linesPerPage ? 4 : lines;
            for (qsizetype first = 0; first < lines; first += step) {
                const double pad = step == lines ? padding : 0;
                Strip& strip = strips.emplace_back(
                    Strip{.height = static_cast<double>(std::min(step, lines - first)) * body_.leading + 2 * pad,
                          .header = header});
                for (std::size_t column = 0; column < cells.size(); ++column) {
                    addCell(strip, cells[column].mid(first, step), column, body_, pad);
                }
            }
            // A short table stays whole; a long one leaves no single row on a page.
            strips.back().keepWithNext = row + 1 < table_.rows.size() && lines < 4 &&
                                         (table_.rows.size() <= 12 || row == 0 || row + 2 == table_.rows.size());
        }
        Strip& last = strips.back();
        last.marks.emplace_back(FillMark{{0, last.height + 1, width_, 1}});
        last.height += 2;
    }

private:
    double room() const { return width_ - leastGap * static_cast<double>(table_.columns.size() - 1); }

    /// The digits of the font are equally wide, so numbers of one pattern are measured once.
    double cellWidth(const QString& text) {
        QString pattern = text;
        std::ranges::replace_if(pattern, [](QChar c) { return c.isDigit(); }, u'0');
        auto found = widths_.find(pattern);
        return *(found != widths_.end() ? found : widths_.insert(pattern, body_.widthOf(pattern)));
    }

    void measure() {
        for (std::size_t column = 0; column < table_.columns.size(); ++column) {
            double widest = 0;
            for (const Table::Row& row : table_.rows) {
                widest = std::max(widest, cellWidth(qs(row[column]).left(400)) + 1);
            }
            const QString title = qs(table_.columns[column].title);
            double widestWord = 0;
            for (const QString& word : title.split(' ')) {
                widestWord = std::max(widestWord, head_.widthOf(word) + 1);
            }
            const bool wraps = table_.columns[column].align == Align::Left;
            least_.push_back(std::max(widestWord, wraps ? std::min(widest, 7.0 * body_.font.pixelSize()) : widest));
            unwrapped_.push_back(std::max(least_.back(), widest));
            natural_.push_back(std::max(widest, head_.widthOf(title) + 1));
        }
    }

    /// Headers wrap first, and then the widest text columns are cut to a common width.
    void distribute() {
        columns_ = sum(natural_) <= room() ? natural_ : unwrapped_;
        for (double cap = width_; sum(columns_) > room() && cap > 0; cap -= 2) {
            for (std::size_t column = 0; column < columns_.size(); ++column) {
                columns_[column] = std::max(least_[column], std::min(columns_[column], cap));
            }
        }
        const auto gaps = static_cast<double>(std::max<std::size_t>(columns_.size(), 2) - 1);
        const double gap = std::min((width_ - sum(columns_)) / gaps, 56.0);
        double x = 0;
        for (const double column : columns_) {
            lefts_.push_back(x);
            x += column + gap;
        }
        width_ = x - gap > 0.6 * width_ ? width_ : x - gap;
    }

    std::vector<QStringList> wrapped(const Table::Row& row) {
        std::vector<QStringList> cells;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QString text = qs(row[column]).simplified();
            const bool fitsLine = text.size() <= 400 && cellWidth(text) <= columns_[column];
            cells.push_back(fitsLine ? QStringList{text} : wrapLines(text, body_.font, columns_[column]));
        }
        return cells;
    }

    void addCell(Strip& strip, const QStringList& lines, std::size_t column, const TextStyle& style, double y) {
        for (const QString& line : lines) {
            const bool right = table_.columns[column].align == Align::Right;
            const double width = &style == &body_ ? cellWidth(line) : style.widthOf(line);
            strip.addText(line, style, {lefts_[column] + (right ? columns_[column] - width : 0), y});
            y += style.leading;
        }
    }

    Strip headerStrip() {
        std::vector<QStringList> titles;
        titles.reserve(columns_.size());
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            titles.push_back(wrapLines(qs(table_.columns[column].title), head_.font, columns_[column]));
        }
        const double bottom =
            2 * padding + static_cast<double>(std::ranges::max(titles, {}, &QStringList::size).size()) * head_.leading;
        Strip strip{.height = bottom + 2 * padding + 1,
                    .spaceBefore = table_.caption.empty() ? 14.0 : 5.0,
                    .keepWithNext = true};
        for (std::size_t column = 0; column < titles.size(); ++column) {
            addCell(strip, titles[column], column, head_,
                    bottom - static_cast<double>(titles[column].size()) * head_.leading);
        }
        strip.marks.emplace_back(FillMark{{0, 0, width_, 1}});
        strip.marks.emplace_back(FillMark{{0, bottom + padding + 0.5, width_, 0.6}, ink::muted});
        return strip;
    }

    const Table& table_;
    double width_;
    TextStyle body_;
    TextStyle head_;
    QHash<QString, double> widths_;
    std::vector<double> least_, unwrapped_, natural_, columns_, lefts_;
};

} // namespace

void addTableStrips(std::vector<Strip>& strips, const Table& table, QSizeF area) {
    for (int fontSize = 12;; --fontSize) {
        if (TableSetter setter(table, area.width(), fontSize); setter.fits() || fontSize == 5) {
            setter.addTo(strips, area.height());
            return;
        }
    }
}

} // namespace ncv::ui
