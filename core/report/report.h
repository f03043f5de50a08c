#pragma once

#include "core/report/charts/chart.h"

#include <string>
#include <variant>
#include <vector>

// A document as plain data. All text in it is literal: each writer escapes it for its own format.
namespace ncv {

struct Heading {
    std::string text;
    int level = 1;
};

struct Paragraph {
    std::string text;
};

struct BulletList {
    std::vector<std::string> items;
};

/// The result that leads a report.
struct Estimate {
    std::string metric;   ///< "ROC AUC"
    std::string value;    ///< "0.8506"
    std::string interval; ///< "95% CI 0.8415 to 0.8597 (normal)", or why there is none
    std::string remark;   ///< Failed folds, and the safer interval
};

/// One labelled figure.
struct FigureLine {
    std::string label;
    std::string value;
    std::string explanation; ///< The formula with this study's numbers, or why the figure is absent.
    bool present = false;
};

/// A sentence that states a conclusion, and the ones that qualify it.
struct Verdict {
    std::string text;
    std::string detail;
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

    Row header() const;
    /// Removes the columns in which no row has a value.
    void dropEmptyColumns();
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
};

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

/// "Nested CV Calculator 1.0.0".
std::string programAndVersion();

} // namespace ncv
