#include "core/import/review/source_review.h"

#include "core/base/ranges.h"
#include "core/base/result.h"
#include "core/base/unicode.h"
#include "core/import/audit/audit.h"
#include "core/import/choose/choose_reading.h"
#include "core/import/layout/frame.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/lex/source_numbers.h"
#include "core/import/pointing/pattern_reader.h"
#include "core/import/roles/mapping.h"
#include "core/study/cell.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

// Nobody checks more by eye, and more would slow the window.
constexpr std::size_t mostReviewRows = 400;
constexpr std::size_t mostReviewColumns = 250;
constexpr std::size_t mostReviewLines = 2000;
constexpr std::size_t mostReviewBytes = 200'000;

std::vector<ReviewColumn> reviewColumns(const Interpretation& table) {
    std::vector<ReviewColumn> columns;
    for (std::size_t column = 0; column < std::min(table.frame.names.size(), mostReviewColumns); ++column) {
        const ColumnMapping& mapped = table.mapping.columns[column];
        columns.push_back({.name = table.frame.label(column),
                           .role = mapped.role,
                           .metric = mapped.metric,
                           .place = table.frame.placeOfColumn(column)});
        if (mapped.role == Role::Ignore) {
            columns.back().whyLeftOut = mapped.whyIgnored;
        }
    }
    return columns;
}

bool isInvalidIn(const ColumnMapping& column, std::string_view text) {
    if (isScore(column.role) || column.role == Role::Probability) {
        return scoreCell(text, column.mark).isInvalid();
    }
    return column.role == Role::Size && sizeCell(text, column.mark).isInvalid();
}

/// Lays the rows of a table's grid out under its columns.
class RowLister {
public:
    RowLister(const ReadTable& read, std::size_t columns)
        : read_(read), frame_(read.table.frame), grid_(*frame_.grid), columns_(columns) {
        for (const std::vector<Dismissal>* dismissals : {&frame_.dismissals, &read.dismissedRows}) {
            for (const Dismissal& dismissal : *dismissals) {
                reasonOfLine_.try_emplace(dismissal.excerpt.origin.line, dismissal.reason);
            }
        }
        for (const Excerpt& cell : frame_.headerCells) {
            headerLines_.insert(cell.origin.line);
        }
    }

    void list(SourceReview& review, const Place& focus) const {
        const std::size_t first = firstRowAround(focus);
        const std::size_t end = std::min(first + mostReviewRows, grid_.rows());
        review.rowsNotShown = grid_.rows() - (end - first);

        bool hasHeader = false;
        for (std::size_t row = first; row < end; ++row) {
            ReviewRow listed = rowAt(row);
            if (listed.kind == ReviewRow::Kind::Read && !hasHeader) {
                review.rows.push_back(headerOfNames(review.columns));
            }
            hasHeader = hasHeader || listed.kind != ReviewRow::Kind::LeftOut;

            const bool isBlank =
                std::ranges::all_of(listed.cells, [](const ReviewCell& cell) { return cell.text.empty(); });
            if (!isBlank) {
                review.rows.push_back(std::move(listed));
            }
        }
    }

private:
    std::size_t firstRowAround(const Place& focus) const {
        std::size_t row = 0;
        while (focus.line && row < grid_.rows() && grid_.origin(row, 0).line < *focus.line) {
            ++row;
        }
        return row < mostReviewRows || row == grid_.rows() ? 0 : row - mostReviewRows / 2;
    }

    /// For a table that was put together from a log or a list, whose names stand on no one line.
    static ReviewRow headerOfNames(const std::vector<ReviewColumn>& columns) {
        ReviewRow header{.kind = ReviewRow::Kind::Header};
        for (const ReviewColumn& column : columns) {
            header.cells.push_back({column.name});
        }
        return header;
    }

    ReviewRow rowAt(std::size_t gridRow) const {
        ReviewRow row{.line = grid_.origin(gridRow, 0).line};
        const auto inFrame = std::ranges::find(frame_.rows, gridRow);
        const auto index = static_cast<std::size_t>(inFrame - frame_.rows.begin());
        const bool isRead = inFrame != frame_.rows.end() && (read_.isRowRead.empty() || read_.isRowRead[index]);

        if (const auto reason = reasonOfLine_.find(row.line);
            !isRead && reason != reasonOfLine_.end() && !headerLines_.contains(row.line)) {
            row.kind = ReviewRow::Kind::LeftOut;
            row.whyLeftOut = reason->second;
        } else if (!isRead) {
            row.kind = headerLines_.contains(row.line) ? ReviewRow::Kind::Header : ReviewRow::Kind::LeftOut;
            row.whyLeftOut = OmissionReason::OtherTable;
        }

        for (std::size_t column = 0; column < columns_; ++column) {
            const std::string_view text = grid_.text(gridRow, frame_.columns[column]);
            Place place = grid_.place(gridRow, frame_.columns[column]);
            place.name = frame_.names[column];
            row.cells.push_back({std::string(text), std::move(place),
                                 isRead && isInvalidIn(read_.table.mapping.columns[column], text)});
        }
        return row;
    }

    const ReadTable& read_;
    const Frame& frame_;
    const Grid& grid_;
    std::size_t columns_;
    std::map<std::size_t, OmissionReason> reasonOfLine_;
    std::set<std::size_t> headerLines_;
};

/// Only the whole import can tell that a class or a probability is none.
void markRefusedCell(SourceReview& review, const Place& refused) {
    for (ReviewRow& row : review.rows) {
        for (ReviewCell& cell : row.cells) {
            const bool isThere = cell.place.line == refused.line && cell.place.column == refused.column &&
                                 cell.place.sheet == refused.sheet;
            cell.isInvalid = cell.isInvalid || (row.kind == ReviewRow::Kind::Read && isThere);
        }
    }
}

void addTable(SourceReview& review, const SourceReading& reading, const Place& focus) {
    const auto liesInFocus = [&](const ReadTable& read) { return read.table.frame.grid->info.name == focus.sheet; };
    const auto found = std::ranges::find_if(reading.tables, liesInFocus);
    const ReadTable& read = found == reading.tables.end() ? reading.tables.front() : *found;
    const Interpretation& table = read.table;

    review.columns = reviewColumns(table);
    RowLister(read, review.columns.size()).list(review, focus);
    review.tableNames = tableNames(reading.proposal->tables);
    review.table = table.table;
    review.orientation = table.orientation;
    review.scoresAreNamed = table.mapping.scoresAreNamed;
    if (const auto outer = table.mapping.columnWith(reading.holdsPredictions ? Role::Truth : Role::Outer)) {
        review.mark = table.mapping.columns[*outer].mark;
    }
}

/// The offset of the line that lies `lines` below the one at `from`, or the text's end.
std::size_t offsetAfterLines(std::string_view text, std::size_t from, std::size_t lines) {
    for (; lines > 0 && from < text.size(); --lines) {
        from = std::min(text.find('\n', from), text.size() - 1) + 1;
    }
    return from;
}

/// The leaves of a tree have its numbers in the same order, among others such as the indices of lists.
void markNumbers(SourceReview& review, const SourceReading& reading) {
    const SourceNumbers& numbers = *reading.proposal->numbers;
    constexpr std::size_t mostSkipped = 50;
    std::size_t next = review.isOfLeaves ? 0 : numbers.firstFrom(numbers.lineOf("", review.firstLine));
    forEachToken(review.text, [&](std::string_view token, std::size_t linesDown) {
        const auto offset = static_cast<std::size_t>(token.data() - review.text.data());
        if (review.isOfLeaves && !contains(token, '.')) {
            return;
        }
        const std::size_t end = std::min(next + mostSkipped, reading.audit.fates.size());
        for (std::size_t number = next; number < end; ++number) {
            if (numbers.text(number) == token) {
                review.numbers.push_back(
                    {offset, token.size(), review.firstLine + linesDown, reading.audit.fates[number]});
                next = number + 1;
                return;
            }
        }
    });
}

void markPointed(SourceReview& review, std::string_view whole, TextRange shown, const ReadOptions& options) {
    std::size_t line = 1;
    std::size_t counted = 0;
    std::set<std::size_t> matched;
    for (PointedValue value : pointedValues(whole, options.patterns)) {
        for (; counted < value.range.offset; ++counted) {
            line += whole[counted] == '\n' ? 1U : 0U;
        }
        if (options.lines && !options.lines->holds(line)) {
            continue;
        }
        matched.insert(line);
        ++review.perSlot[value.slot.text()];
        if (value.range.offset >= shown.offset &&
            value.range.offset + value.range.length <= shown.offset + shown.length) {
            value.range.offset -= shown.offset;
            review.pointed.push_back(std::move(value));
        }
    }
    review.unmatchedLines = review.lines - std::min(review.lines, matched.size());
}

void addText(SourceReview& review, const ProposedSource& source, const ReadOptions& options, const Place& focus) {
    const std::string_view own = source.text->wholeText();
    const auto leaves = attempt([&] { return textForPatterns(own, options.patterns); });
    const std::string_view whole = leaves ? *leaves : own;
    review.isOfLeaves = whole != own;
    review.lines = static_cast<std::size_t>(std::ranges::count(whole, '\n')) + (whole.ends_with('\n') ? 0 : 1);

    const std::size_t line = review.isOfLeaves ? 1 : focus.line.value_or(1);
    review.firstLine = line < mostReviewLines ? 1 : line - mostReviewLines / 2;
    const std::size_t begin = offsetAfterLines(whole, 0, review.firstLine - 1);
    review.text =
        leadingBytes(whole.substr(begin, offsetAfterLines(whole, begin, mostReviewLines) - begin), mostReviewBytes);
    // A pattern that is not valid takes nothing, and the import says why.
    if (!options.patterns.empty() && leaves && attempt([&] { return compiled(options.patterns, ""); })) {
        markPointed(review, whole, {begin, review.text.size()}, options);
    }
}

} // namespace

SourceReview reviewOf(const ProposedSource& source, ReadOptions options, const Place& focus, bool isBadCell) {
    options.keepInvalidCells = true;
    options.keepFatesOfNumbers = true;
    SourceReview review{.source = source.name, .mark = options.mark.value_or(DecimalMark::Point)};
    for (const Proposal& proposal : source.proposals) {
        if (proposal.format && !proposal.tables.empty()) {
            review.formats.push_back(*proposal.format);
        }
    }
    std::ranges::sort(review.formats);

    if (source.text) {
        addText(review, source, options, focus);
    }
    std::optional<ProposedSource> narrow;
    const auto reading = attempt([&] {
        narrow = narrowed(source, options);
        return chooseReading(narrow ? *narrow : source, options);
    });
    if (!reading || reading->proposal == nullptr) {
        return review;
    }
    review.format = reading->proposal->format;
    if (!reading->tables.empty()) {
        addTable(review, *reading, focus);
    }
    if (isBadCell) {
        markRefusedCell(review, focus);
    }
    if (options.patterns.empty() && !reading->proposal->numbers->wholeText().empty()) {
        markNumbers(review, *reading);
    }
    return review;
}

} // namespace ncv::inline import
