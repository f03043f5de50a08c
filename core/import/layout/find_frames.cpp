#include "core/import/layout/find_frames.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/header_rows.h"
#include "core/import/layout/row_kinds.h"
#include "core/import/layout/sections.h"
#include "core/import/layout/stacking.h"
#include "core/import/layout/summary_rows.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/study/reading.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

Omission omittedRemark(const Grid& grid, std::size_t row) {
    constexpr std::size_t longestRemark = 200;
    return {grid.placeOfRow(row), shortened(filledCells(grid, row).front(), longestRemark), OmissionReason::Remark};
}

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
        frame.defect = Diagnostic::refusal(
            "too_many_cells", cat("The row has ", reach(grid, *tooLong), " cells, but the header has ", width, "."),
            {"Put quotation marks around text or numbers that hold the separator."}, grid.placeOfRow(*tooLong));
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

/// In a single column, a spreadsheet saves a failed fold as a blank line, and people type one between groups.
void noteBlankRows(Frame& frame) {
    const Grid& grid = *frame.grid;
    std::vector<std::size_t> gaps;
    for (std::size_t index = 1; frame.columns.size() == 1 && index < frame.rows.size(); ++index) {
        const std::size_t above = frame.rows[index - 1];
        if (frame.rows[index] > above + 1 && filledCells(grid, above + 1).empty()) {
            gaps.push_back(above);
        }
    }
    if (!gaps.empty() && gaps.size() + 1 < frame.rows.size()) {
        const std::string others = gaps.size() > 1 ? cat(", and ", withThousands(gaps.size() - 1), " more") : "";
        frame.notes.push_back(Diagnostic::note(
            "blank_rows",
            cat("The empty row after ", positionText(grid.placeOfRow(gaps.front())), " was skipped", others, "."),
            {"If a fold failed there, write NA in it."}));
    }
}

Frame frameOfSection(const std::shared_ptr<const Grid>& grid, const GridSection& section, const Header& header) {
    Frame frame{.grid = grid,
                .title = header.heading,
                .names = header.names,
                .rows = section.body,
                .notes = grid->info.notes,
                .hasHeader = !header.names.empty()};
    for (const auto& rows : {header.skippedRows, section.trailing}) {
        for (const std::size_t row : rows) {
            frame.skipped.push_back(omittedRemark(*grid, row));
        }
    }
    if (section.elided) {
        frame.defect = rowsCutAt(grid->placeOfRow(*section.elided));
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
    for (const GridSection& section : sectionsOf(*grid)) {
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
        noteBlankRows(frame);
    }
    return stackedByTitle(std::move(frames));
}

} // namespace ncv
