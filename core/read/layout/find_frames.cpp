#include "core/read/layout/find_frames.h"

#include "core/read/formats/number_lists.h"
#include "core/read/layout/header_rows.h"
#include "core/read/layout/row_kinds.h"
#include "core/read/layout/stacking.h"
#include "core/read/layout/summary_rows.h"
#include "core/read/messages.h"
#include "core/read/roles/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/study/text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ncv {
namespace {

/// Text rows, then the rows under them.
struct Section {
    std::vector<std::size_t> head;
    std::vector<std::size_t> body;
    std::vector<std::size_t> trailing; ///< Footnotes after the last row of data.
    std::optional<std::size_t> elided;
};

std::string rowText(const Grid& grid, std::size_t row) {
    return inQuotes(filledCells(grid, row).front());
}

/// Cuts a grid into sections wherever text interrupts the data and is not itself a fold.
class Sectioner {
public:
    explicit Sectioner(const Grid& grid) : grid_(grid), sections_(1) {}

    std::vector<Section> run() {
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
        std::erase_if(sections_, [](const Section& section) { return section.body.empty(); });
        return std::move(sections_);
    }

private:
    void place(std::size_t row, RowKind kind) {
        Section& section = sections_.back();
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
        const Section& section = sections_.back();
        const bool widens = afterBlank_ && section.head.empty() && !section.body.empty() &&
                            filledCells(grid_, row).size() > filledCells(grid_, section.body.back()).size() + 1;
        if (widens) {
            sections_.emplace_back();
        }
        sections_.back().body.push_back(row);
    }

    /// "Site A, NA" or a lone "NA" directly under a header.
    bool isFailedFirstFold(const Section& section, std::size_t row) const {
        const auto saysMissing = [](std::string_view cell) { return isMissing(cell) && cell.front() != '-'; };
        const std::vector<std::string_view> cells = filledCells(grid_, row);
        return (!section.head.empty() || cells.size() == 1) && std::ranges::any_of(cells, saysMissing) &&
               knownNames(grid_, row) < 2;
    }

    bool interrupts(const Section& section, std::size_t row, RowKind kind) const {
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
    std::vector<Section> sections_;
    bool afterBlank_ = false;
};

/// One past the row's last filled cell.
std::size_t reach(const Grid& grid, std::size_t row) {
    std::size_t width = grid.width(row);
    while (width > 0 && grid.text(row, width - 1).empty()) {
        --width;
    }
    return width;
}

/// Hyperparameters that were written with commas but without quotation marks fall into several cells.
Frame withLastCellRejoined(const Frame& frame) {
    Grid grid;
    const std::size_t last = frame.names.size() - 1;
    for (const std::size_t row : frame.rows) {
        grid.startRow();
        for (std::size_t column = 0; column <= last; ++column) {
            std::string text(frame.grid->text(row, column));
            for (std::size_t more = last + 1; column == last && more < reach(*frame.grid, row); ++more) {
                text += cat(frame.grid->info.delimiter, " ", frame.grid->text(row, more));
            }
            grid.add(text, frame.grid->origin(row, column));
        }
    }
    return rebuilt(frame, std::move(grid), frame.names);
}

/// In delimited text, a row longer than its header has shifted cells, which must not be read as they lie.
void settleLongRows(Frame& frame) {
    const Grid& grid = *frame.grid;
    const std::size_t width = frame.names.size();
    const auto tooLong = std::ranges::find_if(frame.rows, [&](std::size_t row) { return reach(grid, row) > width; });
    if (!frame.hasHeader || grid.info.delimiter == 0 || tooLong == frame.rows.end()) {
        return;
    }
    std::set<std::string_view> firstCells;
    const bool hasRowNames = std::ranges::all_of(frame.rows, [&](std::size_t row) {
        return grid.width(row) == width + 1 && isFoldLabel(grid.text(row, 0)) &&
               firstCells.insert(grid.text(row, 0)).second;
    });
    const bool endsInParams =
        understand(frame.names.back()).topic == Topic::Params && !looksNumeric(grid.text(*tooLong, width - 1));
    const auto hasFraction = [&](std::size_t row) {
        return std::ranges::any_of(filledCells(grid, row),
                                   [](auto cell) { return cell.find_first_of(".,") != std::string_view::npos; });
    };
    if (endsInParams) {
        frame = withLastCellRejoined(frame);
    } else if (hasRowNames && std::ranges::any_of(frame.rows, hasFraction)) {
        frame.names.insert(frame.names.begin(), ""); // R's write.table gives the row names no header.
    } else {
        frame.defect =
            cat(capitalised(grid.placeOfRow(*tooLong)), " has ", reach(grid, *tooLong), " cells, but the header has ",
                width, ". Put quotation marks around text or numbers that hold the separator.");
    }
}

/// Keeps the columns that have a name, and unnamed ones with data unless a blank column sets them apart.
void chooseColumns(Frame& frame) {
    const Grid& grid = *frame.grid;
    std::vector<bool> filled(frame.names.size());
    for (const std::size_t row : frame.rows) {
        filled.resize(std::max(filled.size(), grid.width(row)));
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            filled[column] = filled[column] || !grid.text(row, column).empty();
        }
    }
    std::vector<std::string> names = std::exchange(frame.names, {});
    names.resize(filled.size());
    frame.columns.clear();
    bool apart = false;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (isEllipsis(names[column])) {
            frame.notes.push_back(hiddenColumnsNote());
        } else if (!names[column].empty() || (filled[column] && !apart)) {
            frame.names.push_back(names[column]);
            frame.columns.push_back(column);
        } else {
            apart = frame.hasHeader && !frame.columns.empty();
        }
    }
}

Frame frameOfSection(const std::shared_ptr<const Grid>& grid, const Section& section, const Header& header) {
    Frame frame{.grid = grid,
                .title = header.heading,
                .names = header.names,
                .rows = section.body,
                .notes = grid->info.notes,
                .hasHeader = !header.names.empty()};
    for (const auto& rows : {header.skippedRows, section.trailing}) {
        for (const std::size_t row : rows) {
            frame.skipped.push_back(rowText(*grid, row));
        }
    }
    if (section.elided) {
        frame.defect = cutRowsMessage(grid->placeOfRow(*section.elided));
    }
    return frame;
}

/// Whether the fold labels of `next` carry on from those of `frame`, so that the text between was only a remark.
bool continues(const Frame& frame, const Frame& next) {
    return next.title.empty() || frame.title.empty() || frame.title == next.title ||
           (labelNumber(next.grid->text(next.rows.front(), 0)) > labelNumber(frame.grid->text(frame.rows.back(), 0)));
}

} // namespace

std::vector<Frame> findFrames(const std::shared_ptr<const Grid>& grid) {
    std::vector<Frame> frames;
    for (const Section& section : Sectioner(*grid).run()) {
        Header header = readHeader(*grid, section.head, section.body);
        const bool oneColumn = filledCells(*grid, section.body.front()).size() == 1;
        if (!frames.empty() && oneColumn && header.row && !frames.back().hasHeader) {
            header = {.heading = std::string(filledCells(*grid, *header.row).front())};
        }
        if (!frames.empty() && header.names.empty()) {
            header.names = frames.back().names;
        }
        Frame frame = frameOfSection(grid, section, header);
        if (frames.empty() || frames.back().names != frame.names || !continues(frames.back(), frame)) {
            frames.push_back(std::move(frame));
            continue;
        }
        Frame& last = frames.back();
        last.rows.insert(last.rows.end(), frame.rows.begin(), frame.rows.end());
        last.skipped.insert(last.skipped.end(), frame.skipped.begin(), frame.skipped.end());
        last.defect = last.defect ? last.defect : frame.defect;
    }
    for (Frame& frame : frames) {
        dropSummaryRows(frame);
        settleLongRows(frame);
        chooseColumns(frame);
    }
    return stackedByTitle(std::move(frames));
}

} // namespace ncv
