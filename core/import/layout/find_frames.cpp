#include "core/import/layout/find_frames.h"

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/fold_rows.h"
#include "core/import/layout/reshaping.h"
#include "core/import/layout/sections.h"
#include "core/study/fold_labels.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline import {
namespace {

void dismissRemark(Frame& frame, std::size_t row) {
    constexpr std::size_t longestRemark = 200;
    frame.dismissRow(row, OmissionReason::Remark, shortened(filledCells(*frame.grid, row).front(), longestRemark));
}

/// For each column of the grid, whether any of the frame's rows has something in it.
std::vector<bool> filledColumns(const Frame& frame) {
    const Grid& grid = *frame.grid;
    std::vector<bool> filled(frame.names.size());
    for (const std::size_t row : frame.rows) {
        filled.resize(std::max(filled.size(), grid.width(row)));
        for (std::size_t column = 0; column < grid.width(row); ++column) {
            if (!grid.text(row, column).empty()) {
                filled[column] = true;
            }
        }
    }
    return filled;
}

/// Keeps the columns that have a name, and unnamed ones with data unless a blank column sets them apart.
void chooseColumns(Frame& frame) {
    const std::vector<bool> filled = filledColumns(frame);
    std::vector<std::string> names = std::exchange(frame.names, {});
    names.resize(filled.size());
    frame.columns.clear();

    bool afterBlankColumn = false;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (isEllipsis(names[column])) {
            frame.notes.push_back(hiddenColumnsNote());
        } else if (!names[column].empty() || (filled[column] && !afterBlankColumn)) {
            frame.names.push_back(names[column]);
            frame.columns.push_back(column);
        } else {
            afterBlankColumn = frame.hasHeader && !frame.columns.empty();
        }
    }
}

/// In a single column, a spreadsheet saves a failed fold as a blank line, and people type one between groups.
void noteBlankRows(Frame& frame) {
    if (frame.columns.size() != 1) {
        return;
    }

    const Grid& grid = *frame.grid;
    std::vector<std::size_t> rowsBeforeBlank;
    for (std::size_t index = 1; index < frame.rows.size(); ++index) {
        const std::size_t above = frame.rows[index - 1];
        if (frame.rows[index] > above + 1 && filledCells(grid, above + 1).empty()) {
            rowsBeforeBlank.push_back(above);
        }
    }

    const bool isDoubleSpaced = rowsBeforeBlank.size() + 1 >= frame.rows.size();
    if (rowsBeforeBlank.empty() || isDoubleSpaced) {
        return;
    }

    std::string sentence =
        cat("The empty row after ", positionText(grid.placeOfRow(rowsBeforeBlank.front())), " was skipped");
    if (rowsBeforeBlank.size() > 1) {
        sentence += cat(", and ", withThousands(rowsBeforeBlank.size() - 1), " more");
    }
    frame.notes.push_back(Diagnostic::note({"blank_rows", "Empty rows were skipped"}, sentence + ".",
                                           {"If a fold failed there, write NA in it."}));
}

/// The header of a section that follows `previous`, whose names it takes if it has none of its own.
Header headerAfter(const Frame& previous, const Grid& grid, const GridSection& section) {
    Header header = readHeader(grid, section.head, section.body);

    // After a list without a header, a word above the next list is that list's heading and not a column's name.
    const bool hasOneColumn = filledCells(grid, section.body.front()).size() == 1;
    if (hasOneColumn && header.row && !previous.hasHeader) {
        header = {.heading = std::string(filledCells(grid, *header.row).front())};
    }

    // A table of another width has columns of its own, even if they have no names.
    const bool isAsWide =
        2 * filledCells(grid, section.body.front()).size() > previous.names.size() || header.heading.empty();
    if (header.names.empty() && isAsWide) {
        header.names = previous.names;
    }
    return header;
}

Frame frameOfSection(const std::shared_ptr<const Grid>& grid, const GridSection& section, const Header& header) {
    Frame frame{.grid = grid,
                .title = header.heading,
                .names = header.names,
                .rows = section.body,
                .questions = grid->info.findings.questions,
                .notes = grid->info.findings.notes,
                .hasHeader = !header.names.empty()};
    for (const auto& rows : {header.skippedRows, section.trailing}) {
        for (const std::size_t row : rows) {
            dismissRemark(frame, row);
        }
    }
    for (const std::size_t row : section.head) {
        const bool namesColumns = !contains(header.skippedRows, row);
        for (std::size_t column = 0; namesColumns && column < grid->width(row); ++column) {
            frame.headerCells.push_back({std::string(grid->text(row, column)), grid->origin(row, column)});
        }
    }
    if (section.elided) {
        frame.defect = rowsCutAt(grid->placeOfRow(*section.elided));
    }
    return frame;
}

/// Whether `next` holds more rows of the same table as `frame`.
bool continues(const Frame& frame, const Frame& next) {
    if (frame.names != next.names) {
        return false;
    }
    if (frame.title.empty() || next.title.empty() || frame.title == next.title) {
        return true;
    }

    // If the fold numbers carry on, the new title was only a remark.
    std::optional<std::int64_t> lastFold; // Summary rows may stand under it.
    for (auto row = frame.rows.rbegin(); !lastFold && row != frame.rows.rend(); ++row) {
        lastFold = labelNumber(frame.grid->text(*row, 0));
    }
    const auto nextFold = labelNumber(next.grid->text(next.rows.front(), 0));
    return nextFold > lastFold;
}

/// A frame for each section of the grid, but only one for sections that continue each other.
std::vector<Frame> framesOfSections(const std::shared_ptr<const Grid>& grid) {
    std::vector<Frame> frames;
    for (const GridSection& section : sectionsOf(*grid)) {
        if (frames.empty()) {
            frames.push_back(frameOfSection(grid, section, readHeader(*grid, section.head, section.body)));
            continue;
        }

        Frame next = frameOfSection(grid, section, headerAfter(frames.back(), *grid, section));
        if (continues(frames.back(), next)) {
            append(frames.back().rows, next.rows);
            takeFindings(frames.back(), next);
        } else {
            frames.push_back(std::move(next));
        }
    }
    return frames;
}

} // namespace

std::vector<Frame> findFrames(const std::shared_ptr<const Grid>& grid) {
    std::vector<Frame> frames = framesOfSections(grid);
    for (Frame& frame : frames) {
        dropSummaryRows(frame);
        handleShortRows(frame);
        handleLongRows(frame);
        chooseColumns(frame);
        noteBlankRows(frame);
    }
    return stackedByTitle(std::move(frames));
}

} // namespace ncv::inline import
