#include "core/import/layout/frame.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/study/fold_labels.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

namespace ncv::inline import {
namespace {

/// All rows and columns of a grid that has no header row.
Frame frameOf(Grid grid, std::vector<std::string> names) {
    Frame frame{.columns = std::vector<std::size_t>(names.size()),
                .rows = std::vector<std::size_t>(grid.rows()),
                .hasHeader = true};
    std::iota(frame.columns.begin(), frame.columns.end(), 0);
    std::iota(frame.rows.begin(), frame.rows.end(), 0);
    frame.names = std::move(names);
    frame.grid = std::make_shared<Grid>(std::move(grid));
    return frame;
}

/// A number with a comma does not count, since the comma may be a decimal mark.
bool isWrittenAsWholeNumber(std::string_view text) {
    const auto number = parseNumber(text, DecimalMark::Point);
    return number && *number == std::floor(*number) && !contains(text, ',');
}

} // namespace

Place Frame::placeOfColumn(std::size_t column) const {
    if (rows.empty()) {
        return {};
    }

    // Keep only what the first and the last cell have in common.
    Place shared = place(0, column);
    const Place last = place(rows.size() - 1, column);
    if (shared.column != last.column) {
        shared.column.reset();
    }
    if (shared.line != last.line || shared.column) {
        shared.line.reset();
    }
    return shared;
}

std::string Frame::label(std::size_t column) const {
    if (names[column].empty()) {
        return cat("column ", column + 1);
    }
    return replaceAll(names[column], "~", " ");
}

Frame rebuilt(const Frame& from, Grid grid, std::vector<std::string> names) {
    grid.info = from.grid->info;
    Frame frame = frameOf(std::move(grid), std::move(names));
    frame.title = from.title;
    frame.notes = from.notes;
    frame.questions = from.questions;
    takeFindings(frame, from);
    return frame;
}

void takeFindings(Frame& frame, const Frame& more) {
    frame.headerCells.insert(frame.headerCells.end(), more.headerCells.begin(), more.headerCells.end());
    frame.dismissals.insert(frame.dismissals.end(), more.dismissals.begin(), more.dismissals.end());
    frame.doubtfulLabels.insert(more.doubtfulLabels.begin(), more.doubtfulLabels.end());
    frame.likelySummaries.insert(more.likelySummaries.begin(), more.likelySummaries.end());
    for (const Diagnostic& note : more.notes) {
        if (std::ranges::find(frame.notes, note) == frame.notes.end()) {
            frame.notes.push_back(note);
        }
    }
    if (!frame.defect) {
        frame.defect = more.defect;
    }
}

void Frame::dismissRow(std::size_t gridRow, OmissionReason reason, const std::string& label) {
    for (std::size_t column = 0; column < grid->width(gridRow); ++column) {
        if (const std::string_view cell = grid->text(gridRow, column); !cell.empty()) {
            dismissals.push_back({reason, label, {std::string(cell), grid->origin(gridRow, column)}});
        }
    }
}

ColumnContent contentOf(const Frame& frame, std::size_t column) {
    constexpr std::size_t sampledCells = 2000; // Every cell is checked later, when it is read.
    ColumnContent content;
    for (std::size_t row = 0; row < frame.rows.size() && content.numbers + content.texts < sampledCells; ++row) {
        std::string_view text = frame.text(row, column);
        if (text.ends_with(')') && contains(text, '=')) {
            text = text.substr(0, text.find(" (")); // A score may have its settings after it.
        }
        if (looksNumeric(text)) {
            ++content.numbers;
            if (isWrittenAsWholeNumber(text)) {
                ++content.wholeNumbers;
            }
        } else if (!isMissing(text) && !isEllipsis(text)) {
            ++content.texts;
        }
    }
    return content;
}

std::vector<std::string> textsOf(const Frame& frame, std::size_t column) {
    std::set<std::string_view> texts;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        texts.insert(frame.text(row, column));
    }
    texts.erase("");
    return {texts.begin(), texts.end()};
}

bool isCounting(const Frame& frame, std::size_t column) {
    if (frame.rows.size() < 2) {
        return false;
    }
    const auto first = labelNumber(frame.text(0, column));
    if (!first || *first > 1) {
        return false;
    }

    for (std::size_t row = 1; row < frame.rows.size(); ++row) {
        const std::int64_t expected = *first + static_cast<std::int64_t>(row);
        if (labelNumber(frame.text(row, column)) != expected) {
            return false;
        }
    }
    return true;
}

} // namespace ncv::inline import
