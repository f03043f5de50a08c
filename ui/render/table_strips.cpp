#include "ui/render/strip.h"

#include "core/base/ranges.h"
#include "core/report/prose/run_command.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"

#include <QChar>
#include <QFont>
#include <QHash>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

constexpr double leastGap = 12; // Between columns.
constexpr double narrowTableGap = 56;
constexpr double padding = 2.5; // Above and below a row's text.
constexpr double thickRule = 1;
constexpr double thinRule = 0.6;
constexpr qsizetype longestMeasuredText = 400; // A longer cell wraps in any case.

qsizetype mostLines(const std::vector<QStringList>& cells) {
    return std::ranges::max(cells, {}, &QStringList::size).size();
}

/// Lays out one table in one size of type.
class TableSetter {
public:
    TableSetter(const Table& table, double width, int fontSize)
        : table_(table), width_(width), body_(fontSize), head_(fontSize, ink::text, QFont::Bold) {
        measure();
    }

    bool fits() const { return sumOf(leastWidths_) <= room(); }

    void addTo(std::vector<Strip>& strips, double pageHeight) {
        chooseColumnWidths();
        placeColumns();
        const std::size_t header = strips.size();
        strips.push_back(headerStrip());

        constexpr double mostShareOfPage = 0.85;
        const auto mostUnsplitLines = static_cast<qsizetype>(mostShareOfPage * pageHeight / body_.leading);
        for (std::size_t row = 0; row < table_.rows.size(); ++row) {
            std::vector<QStringList> cells = wrapped(table_.rows[row]);
            if (table_.endsInCommand && row + 1 == table_.rows.size()) {
                cells.back() = wrappedCommand(table_.rows[row].back());
            }
            const qsizetype lines = mostLines(cells);
            constexpr qsizetype linesPerPiece = 4;
            const qsizetype linesPerStrip = lines > mostUnsplitLines ? linesPerPiece : lines;
            if (table_.endsInSummary && row + 1 == table_.rows.size()) {
                Strip& above = strips.back();
                above.marks.emplace_back(FillMark{{0, above.height + 1, width_, thinRule}, ink::muted});
                above.height += 2;
            }
            addRow(strips, row, cells, linesPerStrip, header);
            strips.back().keepWithNext = staysWithNextRow(row, lines);
        }

        Strip& last = strips.back();
        last.marks.emplace_back(FillMark{{0, last.height + 1, width_, thickRule}});
        last.height += 1 + thickRule;
    }

private:
    /// The width that the columns can share.
    double room() const { return width_ - leastGap * static_cast<double>(table_.columns.size() - 1); }

    const TextStyle& styleOf(std::size_t row, std::size_t column) const {
        return table_.isBold(row, column) ? head_ : body_;
    }

    /// The digits of the font are equally wide, so numbers of one pattern are measured once.
    double cellWidth(const QString& text) {
        QString pattern = text;
        std::ranges::replace_if(pattern, [](QChar c) { return c.isDigit(); }, u'0');
        auto found = widthOfPattern_.find(pattern);
        if (found == widthOfPattern_.end()) {
            found = widthOfPattern_.insert(pattern, body_.widthOf(pattern));
        }
        return *found;
    }

    /// Each width gets one unit to spare, so that rounding does not wrap a text that just fits.
    void measure() {
        constexpr double narrowestTextInEms = 7;
        for (std::size_t column = 0; column < table_.columns.size(); ++column) {
            double widestCell = 0;
            for (std::size_t row = 0; row < table_.rows.size(); ++row) {
                const QString text = qs(table_.rows[row][column]).left(longestMeasuredText);
                widestCell = std::max(widestCell, textWidth(text, styleOf(row, column)) + 1);
            }

            const QString title = qs(table_.columns[column].title);
            double widestTitleWord = 0;
            for (const QString& word : title.split(' ')) {
                widestTitleWord = std::max(widestTitleWord, head_.widthOf(word) + 1);
            }

            // Text can wrap, but numbers cannot.
            double leastForCells = widestCell;
            if (table_.columns[column].align == Align::Left) {
                leastForCells = std::min(widestCell, narrowestTextInEms * body_.font.pixelSize());
            }
            leastWidths_.push_back(std::max(widestTitleWord, leastForCells));
            wrappedTitleWidths_.push_back(std::max(widestTitleWord, widestCell));
            naturalWidths_.push_back(std::max(widestCell, head_.widthOf(title) + 1));
        }
    }

    /// Headers wrap first, and then the widest text columns are cut to a common width.
    void chooseColumnWidths() {
        widths_ = naturalWidths_;
        narrowColumnsTowards(wrappedTitleWidths_);
        narrowColumnsTowards(leastWidths_);
    }

    /// Narrows the widest columns until the table fits, but none below its width in `least`.
    void narrowColumnsTowards(const std::vector<double>& least) {
        constexpr double step = 2;
        for (double limit = width_; sumOf(widths_) > room() && limit > 0; limit -= step) {
            for (std::size_t column = 0; column < widths_.size(); ++column) {
                widths_[column] = std::max(least[column], std::min(widths_[column], limit));
            }
        }
    }

    /// Spreads the columns over the width. A narrow table stays narrow, and its rules end with its last column.
    void placeColumns() {
        constexpr double narrowShare = 0.6;
        const auto gaps = static_cast<double>(std::max<std::size_t>(widths_.size(), 2) - 1);
        if (const double narrowWidth = sumOf(widths_) + gaps * narrowTableGap; narrowWidth <= narrowShare * width_) {
            width_ = narrowWidth;
        }

        const double gap = (width_ - sumOf(widths_)) / gaps;
        double x = 0;
        for (const double columnWidth : widths_) {
            lefts_.push_back(x);
            x += columnWidth + gap;
        }
    }

    /// A short table stays whole; a long one leaves no single row on a page. A page may always end after a tall row.
    bool staysWithNextRow(std::size_t row, qsizetype lines) const {
        constexpr std::size_t mostRowsKeptTogether = 12;
        constexpr qsizetype linesOfTallRow = 4;
        const std::size_t rows = table_.rows.size();
        if (row + 1 == rows || lines >= linesOfTallRow) {
            return false;
        }
        return rows <= mostRowsKeptTogether || row == 0 || row + 2 == rows;
    }

    /// The lines of each cell.
    std::vector<QStringList> wrapped(const Table::Row& row) {
        std::vector<QStringList> cells;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const QString text = qs(row[column]).simplified();
            const bool fitsLine = text.size() <= longestMeasuredText && cellWidth(text) <= widths_[column];
            if (fitsLine) {
                cells.push_back(QStringList{text});
            } else {
                cells.push_back(wrapLines(text, body_.font, widths_[column]));
            }
        }
        return cells;
    }

    QStringList wrappedCommand(const std::string& command) const {
        const auto fitsColumn = [this](const std::string& line) {
            return std::ssize(line) <= longestMeasuredText && body_.widthOf(qs(line)) <= widths_.back();
        };
        return qs(linesOfCommand(command, fitsColumn));
    }

    /// Only the widths of body text are cached.
    double textWidth(const QString& text, const TextStyle& style) {
        return &style == &body_ ? cellWidth(text) : style.widthOf(text);
    }

    void addCell(Strip& strip, const QStringList& lines, std::size_t column, const TextStyle& style, double y) {
        for (const QString& line : lines) {
            double x = lefts_[column];
            if (table_.columns[column].align == Align::Right) {
                x += widths_[column] - textWidth(line, style);
            }
            strip.addText(line, style, {x, y});
            y += style.leading;
        }
    }

    /// One strip, or for a row that is split several, which have no padding between them.
    void addRow(std::vector<Strip>& strips, std::size_t row, const std::vector<QStringList>& cells,
                qsizetype linesPerStrip, std::size_t header) {
        const qsizetype lines = mostLines(cells);
        const double rowPadding = linesPerStrip == lines ? padding : 0;
        for (qsizetype first = 0; first < lines; first += linesPerStrip) {
            const auto linesHere = static_cast<double>(std::min(linesPerStrip, lines - first));
            Strip strip{.height = linesHere * body_.leading + 2 * rowPadding, .header = header};
            for (std::size_t column = 0; column < cells.size(); ++column) {
                addCell(strip, cells[column].mid(first, linesPerStrip), column, styleOf(row, column), rowPadding);
            }
            strips.push_back(std::move(strip));
        }
    }

    /// The titles, aligned at their last lines, between a thick rule and a thin one.
    Strip headerStrip() {
        const std::vector<QStringList> titles = transformed(indices(widths_.size()), [&](std::size_t column) {
            return wrapLines(qs(table_.columns[column].title), head_.font, widths_[column]);
        });

        constexpr double spaceAfterBlock = 14;
        constexpr double spaceAfterCaption = 5;
        const double space = table_.caption.empty() ? spaceAfterBlock : spaceAfterCaption;
        const double bottom = 2 * padding + static_cast<double>(mostLines(titles)) * head_.leading;
        Strip strip{.height = bottom + 2 * padding + 1, .spaceBefore = space, .keepWithNext = true};
        for (std::size_t column = 0; column < titles.size(); ++column) {
            const double top = bottom - static_cast<double>(titles[column].size()) * head_.leading;
            addCell(strip, titles[column], column, head_, top);
        }

        strip.marks.emplace_back(FillMark{{0, 0, width_, thickRule}});
        strip.marks.emplace_back(FillMark{{0, bottom + padding + 0.5, width_, thinRule}, ink::muted});
        return strip;
    }

    const Table& table_;
    double width_;
    TextStyle body_;
    TextStyle head_;
    QHash<QString, double> widthOfPattern_;

    // One element for each column.
    std::vector<double> naturalWidths_;      ///< Nothing wraps.
    std::vector<double> wrappedTitleWidths_; ///< Only the title wraps.
    std::vector<double> leastWidths_;        ///< Cells of text wrap too.
    std::vector<double> widths_;             ///< As chosen.
    std::vector<double> lefts_;
};

} // namespace

void addTableStrips(std::vector<Strip>& strips, const Table& table, QSizeF area) {
    // The largest type in which the table fits, or else the smallest.
    constexpr int largestFontSize = 12;
    constexpr int smallestFontSize = 5;
    for (int fontSize = largestFontSize; fontSize >= smallestFontSize; --fontSize) {
        TableSetter setter(table, area.width(), fontSize);
        if (setter.fits() || fontSize == smallestFontSize) {
            setter.addTo(strips, area.height());
            return;
        }
    }
}

} // namespace ncv::ui
