#include "core/import/layout/sections.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/layout/row_kinds.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

class Sectioner {
public:
    explicit Sectioner(const Grid& grid) : grid_(grid), sections_(1) {}

    std::vector<GridSection> run() {
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const RowKind kind = kindOfRow(grid_, row);
            if (grid_.info.hasHeaderRow && kind != RowKind::Elided) {
                (row == 0 ? sections_.back().head : sections_.back().body).push_back(row);
            } else if (kind != RowKind::Blank) {
                place(row, kind);
            }
            afterBlank_ = kind == RowKind::Blank;
        }
        if (sections_.size() > 1 && sections_.back().body.empty()) {
            sections_[sections_.size() - 2].trailing = sections_.back().head;
        }
        std::erase_if(sections_, [](const GridSection& section) { return section.body.empty(); });
        return std::move(sections_);
    }

private:
    void place(std::size_t row, RowKind kind) {
        GridSection& section = sections_.back();
        if (kind == RowKind::Elided) {
            section.elided = section.elided.value_or(row);
        } else if (kind == RowKind::Data && !((section.body.empty() || afterBlank_) && isNumberedHeader(grid_, row))) {
            addData(row);
        } else if (section.body.empty()) {
            (isFailedFirstFold(section, row) ? section.body : section.head).push_back(row);
        } else if (kind == RowKind::Data || interrupts(section, row, kind)) {
            sections_.push_back({.head = {row}});
        } else {
            section.body.push_back(row);
        }
    }

    /// "Seed, 42" above a blank row and a wider table is a remark, not that table's first fold.
    void addData(std::size_t row) {
        const GridSection& section = sections_.back();
        const bool widens = afterBlank_ && section.head.empty() && !section.body.empty() &&
                            filledCells(grid_, row).size() > filledCells(grid_, section.body.back()).size() + 1;
        if (widens) {
            sections_.emplace_back();
        }
        sections_.back().body.push_back(row);
    }

    /// "Site A, NA" or a lone "NA" directly under a header.
    bool isFailedFirstFold(const GridSection& section, std::size_t row) const {
        const auto saysMissing = [](std::string_view cell) { return isMissing(cell) && cell.front() != '-'; };
        const std::vector<std::string_view> cells = filledCells(grid_, row);
        return (!section.head.empty() || cells.size() == 1) && std::ranges::any_of(cells, saysMissing) &&
               knownNames(grid_, row) < 2;
    }

    bool interrupts(const GridSection& section, std::size_t row, RowKind kind) const {
        const std::vector<std::string_view> cells = filledCells(grid_, row);
        const std::vector<std::string_view> previous = filledCells(grid_, section.body.back());
        if (std::ranges::any_of(section.head, [&](std::size_t above) { return filledCells(grid_, above) == cells; })) {
            return true;
        }
        if (kind == RowKind::Words) {
            const bool wider = cells.size() > grid_.width(section.body.back()) ||
                               (section.head.empty() && cells.size() > previous.size());
            return !std::ranges::any_of(cells, isMissing) && !isSummaryLabel(cells.front()) &&
                   (afterBlank_ || wider || knownNames(grid_, row) >= 2);
        }
        if (isMissing(cells.front())) {
            return false;
        }
        // Among scores a lone word is an error to report, and among folds named "Site A" it is a failed fold.
        const std::size_t column = firstFilled(row);
        const std::string_view above = grid_.text(section.body.back(), column);
        const bool isRemark = afterBlank_ || cells.front().starts_with('#') || contains(cells.front(), ':') ||
                              wordsOf(cells.front()).size() > 3;
        const bool amongNames = !above.empty() && !looksNumeric(above) && !isFoldLabel(above) && !isSummaryLabel(above);
        return isRemark || !(previous.size() == 1 || amongNames || column > firstFilled(section.body.back()));
    }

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
    return Sectioner(grid).run();
}

} // namespace ncv
