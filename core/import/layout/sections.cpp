#include "core/import/layout/sections.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <utility>

namespace ncv::inline import {
namespace {

/// Goes down a grid, and adds each row to the current section or starts a new section with it.
class SectionSplitter {
public:
    explicit SectionSplitter(const Grid& grid) : grid_(grid), sections_(1) {}

    std::vector<GridSection> run() {
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const RowKind kind = kindOfRow(grid_, row);
            addRow(row, kind);
            afterBlank_ = kind == RowKind::Blank;
        }

        // Text with no data under it is the footnotes of the section before.
        if (sections_.size() > 1 && sections_.back().body.empty()) {
            sections_[sections_.size() - 2].trailing = sections_.back().head;
        }
        std::erase_if(sections_, [](const GridSection& section) { return section.body.empty(); });
        return std::move(sections_);
    }

private:
    void addRow(std::size_t row, RowKind kind) {
        GridSection& section = sections_.back();
        if (kind == RowKind::Elided) {
            section.elided = section.elided.value_or(row);
            return;
        }
        if (grid_.info.hasHeaderRow) {
            std::vector<std::size_t>& rows = row == 0 ? section.head : section.body;
            rows.push_back(row);
            return;
        }
        if (kind == RowKind::Blank) {
            return;
        }

        const bool headerMayStart = section.body.empty() || afterBlank_;
        const bool isData = kind == RowKind::Data && !(headerMayStart && isNumberedHeader(grid_, row));
        if (isData) {
            addData(row);
        } else {
            addText(row, kind);
        }
    }

    /// "Seed, 42" above a blank row and a wider table is a remark, not that table's first fold.
    void addData(std::size_t row) {
        const GridSection& section = sections_.back();
        const bool followsBareData = afterBlank_ && section.head.empty() && !section.body.empty();
        if (followsBareData && filledCells(grid_, row).size() > filledCells(grid_, section.body.back()).size() + 1) {
            sections_.emplace_back();
        }
        sections_.back().body.push_back(row);
    }

    /// For rows of text, and for numbered headers, whose kind is Data.
    void addText(std::size_t row, RowKind kind) {
        GridSection& section = sections_.back();
        if (section.body.empty()) {
            std::vector<std::size_t>& rows = isFailedFirstFold(section, row) ? section.body : section.head;
            rows.push_back(row);
        } else if (kind == RowKind::Data || startsSection(section, row, kind)) {
            sections_.push_back({.head = {row}});
        } else {
            section.body.push_back(row);
        }
    }

    /// "Site A, NA" or a lone "NA" directly under a header.
    bool isFailedFirstFold(const GridSection& section, std::size_t row) const {
        const std::vector<std::string_view> cells = filledCells(grid_, row);
        if (section.head.empty() && cells.size() != 1) {
            return false;
        }
        // Dashes under a header are a rule, not a missing score.
        const auto saysMissing = [](std::string_view cell) { return isMissing(cell) && cell.front() != '-'; };
        return std::ranges::any_of(cells, saysMissing) && !hasHeaderNames(row);
    }

    /// Whether a row of text under the section's data ends the section. If not, it is read as a fold.
    bool startsSection(const GridSection& section, std::size_t row, RowKind kind) const {
        const std::vector<std::string_view> cells = filledCells(grid_, row);
        const bool repeatsHead =
            std::ranges::any_of(section.head, [&](std::size_t above) { return filledCells(grid_, above) == cells; });
        if (repeatsHead) {
            return true;
        }
        if (kind == RowKind::Words) {
            return isNewHeader(section, row, cells);
        }
        return isHeadingOrRemark(section, row, cells.front());
    }

    bool isNewHeader(const GridSection& section, std::size_t row, const std::vector<std::string_view>& cells) const {
        if (std::ranges::any_of(cells, isMissing) || isSummaryLabel(cells.front())) {
            return false;
        }
        const std::size_t previous = section.body.back();
        const bool isWider = cells.size() > grid_.width(previous);
        const bool isFullerThanBareData = section.head.empty() && cells.size() > filledCells(grid_, previous).size();
        return afterBlank_ || isWider || isFullerThanBareData || hasHeaderNames(row);
    }

    /// `cell` is the row's only filled cell.
    bool isHeadingOrRemark(const GridSection& section, std::size_t row, std::string_view cell) const {
        constexpr std::size_t mostWordsInLabel = 3;
        if (isMissing(cell)) {
            return false;
        }
        if (afterBlank_ || cell.starts_with('#') || contains(cell, ':') || wordsOf(cell).size() > mostWordsInLabel) {
            return true;
        }

        // Among scores a lone word is an error to report, and among folds named "Site A" it is a failed fold.
        const std::size_t previous = section.body.back();
        const std::size_t column = firstFilled(row);
        const std::string_view above = grid_.text(previous, column);
        const bool isAmongScores = filledCells(grid_, previous).size() == 1 || column > firstFilled(previous);
        const bool isAmongNames =
            !above.empty() && !looksNumeric(above) && !isFoldLabel(above) && !isSummaryLabel(above);
        return !isAmongScores && !isAmongNames;
    }

    /// One known name may be chance, as in a fold called "Test".
    bool hasHeaderNames(std::size_t row) const { return countKnownNames(grid_, row) >= 2; }

    std::size_t firstFilled(std::size_t row) const {
        std::size_t column = 0;
        while (grid_.text(row, column).empty()) {
            ++column;
        }
        return column;
    }

    const Grid& grid_;
    std::vector<GridSection> sections_;
    bool afterBlank_ = false;
};

} // namespace

std::vector<GridSection> sectionsOf(const Grid& grid) {
    return SectionSplitter(grid).run();
}

} // namespace ncv::inline import
