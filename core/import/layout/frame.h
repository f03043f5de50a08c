#pragma once

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/ranges.h"
#include "core/import/read_options.h"
#include "core/import/readers/observations.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// One table within a grid: named columns over rows of data, without titles, blank rows and summaries.
struct Frame {
    std::shared_ptr<const Grid> grid;
    std::string title;                ///< Tells it from other tables of the same source.
    std::vector<std::string> names;   ///< Empty where a column has none.
    std::vector<std::size_t> columns; ///< In the grid, one for each name.
    std::vector<std::size_t> rows;
    std::vector<Excerpt> headerCells;
    std::vector<Dismissal> dismissals;    ///< The titles, rows and columns that were left out on the way.
    std::set<std::string> doubtfulLabels; ///< Of rows that may be summaries, and are still among the rows.
    /// The doubtful labels whose rows are left out unless the user says otherwise.
    std::set<std::string> likelySummaries;
    std::vector<Diagnostic> questions;
    std::vector<Diagnostic> notes;
    std::optional<Diagnostic> defect; ///< Why the table cannot be read. Reported only if this table is the one chosen.
    std::vector<Quantity> stated;     ///< For each column of the grid, if a reader knows what some of them are.
    std::vector<std::size_t> otherEpochs; ///< Rows of the grid that were left out for the one of their fold.
    bool rowsAreEpochs = false;
    bool hasHeader = false;
    bool namesPredictions = false; ///< Its header names a truth and what was predicted for it.

    std::string_view text(std::size_t row, std::size_t column) const { return grid->text(rows[row], columns[column]); }
    Place place(std::size_t row, std::size_t column) const { return grid->place(rows[row], columns[column]); }
    Origin origin(std::size_t row, std::size_t column) const { return grid->origin(rows[row], columns[column]); }
    std::optional<Role> statedRole(std::size_t column) const {
        return stated.empty() ? std::nullopt : stated[columns[column]].role;
    }
    /// The row's line without a column, for a cell that is added to the row and was not in the source.
    Origin originOfRow(std::size_t row) const { return {grid->origin(rows[row], 0).line, 0}; }
    /// A column of the source or, where the table was turned, a line. Neither if its cells lie scattered, as in a log.
    Place placeOfColumn(std::size_t column) const;
    /// Dismisses all cells of that row of the grid. The caller takes it out of `rows`.
    void dismissRow(std::size_t gridRow, OmissionReason reason, const std::string& label);

    /// Dismisses the rows of the grid that pass the test, and takes them out of `rows`.
    void dismissRows(auto passes, OmissionReason reason, const std::string& label) {
        std::erase_if(rows, [&](std::size_t row) { return passes(row) && (dismissRow(row, reason, label), true); });
    }
    /// The name, or "column 3" if it has none.
    std::string label(std::size_t column) const;

    /// The column as a choice names it: by its name if no other has that, or else as "#3".
    std::string referenceTo(std::size_t column) const;

    /// The column that the user means by a name, a number or "#3". Refuses if there is none.
    std::size_t columnNamed(const std::string& wanted) const;

    std::optional<std::size_t> firstColumn(auto passes) const { return indexWhere(indices(names.size()), passes); }

    /// Adds the cell to the last row of `other`.
    void copyCell(Grid& other, std::size_t row, std::size_t column) const {
        other.add(text(row, column), origin(row, column));
    }
};

/// A frame of all the cells of `grid`, which keeps the title of `from` and all that was found on the way to it.
Frame rebuilt(const Frame& from, Grid grid, std::vector<std::string> names);

/// Adds to `frame` what was found on the way to `more`, whose rows it takes in.
void takeFindings(Frame& frame, const Frame& more);

/// How many cells of each kind a column has, among its first few thousand. Missing values are not counted.
struct ColumnContent {
    std::size_t numbers = 0;
    std::size_t wholeNumbers = 0;
    std::size_t texts = 0;

    bool isEmpty() const { return numbers + texts == 0; }
    /// A stray word must not make a column of scores pass for text, and so be ignored.
    bool isNumeric() const { return numbers > 0 && numbers >= texts; }
    bool isWhole() const { return numbers > 0 && numbers == wholeNumbers && texts == 0; }
    bool isText() const { return numbers == 0 && texts > 0; }
    bool hasFractions() const { return numbers > wholeNumbers; }
};

ColumnContent contentOf(const Frame& frame, std::size_t column);
/// The different texts in the column.
std::vector<std::string> textsOf(const Frame& frame, std::size_t column);

/// Whether the column counts up in steps of one, from 0 or 1.
bool isCounting(const Frame& frame, std::size_t column);

} // namespace ncv::inline import
