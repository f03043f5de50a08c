#include "core/import/layout/frame.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/study/fold_labels.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace ncv::inline import {
namespace {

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
    return names[column].empty() ? cat("column ", column + 1) : replaceAll(names[column], "~", " ");
}

std::string Frame::referenceTo(std::size_t column) const {
    const bool isUnique = !names[column].empty() && std::ranges::count(names, names[column]) == 1;
    return isUnique ? names[column] : cat("#", column + 1);
}

std::size_t Frame::columnNamed(const std::string& wanted) const {
    const std::vector<std::string> labels =
        transformed(indices(names.size()), [&](std::size_t column) { return label(column); });
    const bool isNumber = wanted.starts_with('#');
    if (const auto named =
            contains(names, wanted) ? indexOf(names, wanted) : indexOf(labels, caseFolded(wanted), caseFolded);
        named && !isNumber) {
        return *named;
    }
    const auto number = labelNumber(std::string_view(wanted).substr(isNumber ? 1 : 0));
    if (number >= 1 && number <= std::ssize(names)) {
        return static_cast<std::size_t>(*number) - 1;
    }
    constexpr std::size_t mostListed = 20;
    throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(wanted), "."),
                  {cat("The columns are ", listInWords(transformed(labels, inQuotes), mostListed), ".")});
}

Frame rebuilt(const Frame& from, Grid grid, std::vector<std::string> names) {
    grid.info = from.grid->info;
    Frame frame{.title = from.title,
                .columns = transformed(indices(names.size())),
                .rows = transformed(indices(grid.rows())),
                .questions = from.questions,
                .notes = from.notes,
                .hasHeader = true};
    frame.names = std::move(names);
    frame.grid = std::make_shared<Grid>(std::move(grid));
    takeFindings(frame, from);
    return frame;
}

void takeFindings(Frame& frame, const Frame& more) {
    append(frame.headerCells, more.headerCells);
    append(frame.dismissals, more.dismissals);
    frame.doubtfulLabels.insert(more.doubtfulLabels.begin(), more.doubtfulLabels.end());
    frame.likelySummaries.insert(more.likelySummaries.begin(), more.likelySummaries.end());
    for (const Diagnostic& note : more.notes) {
        appendOnce(frame.notes, note);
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
    std::set<std::string_view> texts =
        setOf(indices(frame.rows.size()), [&](std::size_t row) { return frame.text(row, column); });
    texts.erase("");
    return {texts.begin(), texts.end()};
}

bool isCounting(const Frame& frame, std::size_t column) {
    const auto first = frame.rows.size() < 2 ? std::nullopt : labelNumber(frame.text(0, column));
    return first && *first <= 1 && std::ranges::all_of(indices(std::ssize(frame.rows)), [&](std::int64_t row) {
               return labelNumber(frame.text(row, column)) == *first + row;
           });
}

} // namespace ncv::inline import
