#pragma once

#include "core/report/charts/chart.h"
#include "core/stats/folds/summary.h"

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

// A document as plain data. All text in it is literal: each writer escapes it for its own format.
namespace ncv::inline report {

struct Heading {
    std::string text;
    int level = 1;
};

struct Paragraph {
    std::string text;
};

struct BulletList {
    std::vector<std::string> items;
    bool holdsReferences = false; ///< References are set in small print.
};

/// One of the intervals that stand beside an estimate.
struct EstimateInterval {
    static constexpr std::string_view none = "None";

    std::string title;  ///< "95% CI, normal"
    std::string bounds; ///< "0.8415 to 0.8597", or `none`
    std::string remark; ///< What it allows for, or why there is none.
    std::string phrase; ///< The interval on one line: "95% CI 0.8415 to 0.8597 (normal)"
};

/// The result that leads a report.
struct Estimate {
    std::string metric; ///< "ROC AUC"
    std::string value;  ///< "0.8506"
    std::string basis;  ///< "Mean of 5 folds; higher is better."
    EstimateInterval interval;
    std::string warning; ///< Mostly empty.

    /// All that follows the value and the interval, as sentences.
    std::string remarks() const;
};

/// One labelled figure.
struct FigureLine {
    std::string label;
    std::string value;
    std::string explanation; ///< The formula with this study's numbers, or why the figure is absent.
    bool present = false;
    bool isMinor = false;           ///< A document keeps it for the appendix.
    const Figure* source = nullptr; ///< Tells which of a summary's figures this is. Null for an absent one.
};

/// A sentence that states a conclusion, and the ones that qualify it.
struct Verdict {
    std::string text;
    std::string detail;

    std::string fullText() const { return text + " " + detail; }
};

enum class Align { Left, Right };

struct TableColumn {
    std::string title;
    Align align = Align::Right;

    bool operator==(const TableColumn&) const = default;
};

struct Table {
    using Row = std::vector<std::string>;

    std::string caption;
    std::vector<TableColumn> columns;
    std::vector<Row> rows;
    std::string footnote;
    std::set<std::pair<std::size_t, std::size_t>> boldCells; ///< By row and column.
    std::string boldMeaning;           ///< A sentence that follows the footnote where bold type can be shown.
    std::optional<std::size_t> number; ///< In its document.
    std::string title;                 ///< A word or two that head it in the window.
    std::vector<ModelMark> rowMarks;   ///< For the window. Empty unless each row is a model.
    bool endsInSummary = false;        ///< A rule sets the last row apart.
    bool endsInCommand = false;        ///< Its last cell is for a shell, and must still run if a page breaks its lines.

    Row& addRow(Row row) { return rows.emplace_back(std::move(row)); }
    bool isBold(std::size_t row, std::size_t column) const { return boldCells.contains({row, column}); }
    /// The footnote with the meaning of bold type.
    std::string fullFootnote() const;
    /// "Table 2. " and the caption.
    std::string numberedCaption() const;

    Row header() const;
    /// Removes the columns in which no row has a value. The table must have no bold cells yet.
    void dropEmptyColumns();

    /// If all rows have the same text in that column, the caption says it once instead. No cell may be bold yet.
    void moveConstantColumnToCaption(std::size_t column);
    bool operator==(const Table&) const = default;
};

struct FigureList {
    std::vector<FigureLine> lines;

    Table asTable() const;
};

using Block = std::variant<Heading, Paragraph, BulletList, Estimate, FigureList, Verdict, Table, Chart>;

struct Report {
    std::string title;
    std::string subtitle;
    std::vector<Block> blocks;

    /// In the order of their numbers.
    std::vector<const Chart*> charts() const;
};

/// The chart at that place and the next, if they stand side by side.
std::optional<std::pair<const Chart*, const Chart*>> chartPairAt(const Report& report, std::size_t block);

/// The text that `write` gives for each block, with an empty line before each that has any.
template <typename Write>
std::string joinBlocks(const Report& report, Write write) {
    std::string text;
    for (const Block& block : report.blocks) {
        if (const std::string part = std::visit(write, block); !part.empty()) {
            text.append("\n").append(part);
        }
    }
    return text;
}

constexpr std::string_view programName = "Nested CV Calculator";

/// "Nested CV Calculator 1.0.0".
std::string programAndVersion();

} // namespace ncv::inline report
