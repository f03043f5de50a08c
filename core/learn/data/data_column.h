#pragma once

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline learn {

enum class ColumnKind {
    Number,
    Category,
    Date,
    Identifier, ///< Nearly every row has a value of its own.
    FreeText,
    Empty
};

/// Text in a column of numbers.
struct StrayCell {
    std::size_t row = 0;
    std::string text;
};

struct DataColumn {
    std::string name;
    bool isNumeric = false; ///< Otherwise its values are indices into `levels`.
    ColumnKind kind = ColumnKind::Number;
    DecimalMark mark = DecimalMark::Point;
    std::string ambiguousNumber; ///< Such as "1,234", if nothing tells what its comma means.

    std::vector<std::string> levels; ///< In alphabetical order.
    /// Each spelling that was taken for another, and that other.
    std::vector<std::pair<std::string, std::string>> respelled;
    std::vector<StrayCell> strays;
    std::vector<std::string> treatments; ///< Sentences on what was done to its cells.
    bool hasStatedType = false;
    bool isWrittenAsText = false; ///< Its numbers have leading zeros, or quotation marks that others lack.
    std::size_t missing = 0;
    std::size_t distinct = 0;         ///< Of numbers, counted only up to a few dozen.
    std::vector<std::string> classes; ///< Its two values in ascending order, if it has just two.

    /// The value must not be missing.
    std::string textOf(double value) const {
        return isNumeric ? exactText(value) : levels[static_cast<std::size_t>(value)];
    }
};

/// Whether a cell of a text column is missing. "none" and "nil" are not: they are usual categories, as of a treatment.
inline bool isMissingCategory(std::string_view cell) {
    return isMissing(cell) && !isOneOf(lowerCase(cell), "none|nil");
}

/// A value beyond what could be measured, such as "<5".
struct BeyondLimit {
    double limit = 0;
    bool isBelow = true;
};

std::optional<BeyondLimit> beyondLimitIn(std::string_view cell, DecimalMark mark);

/// The cases of a data table. A missing or stray value is NaN.
struct DataTable {
    std::vector<DataColumn> columns;
    std::vector<double> values;       ///< Row after row.
    std::vector<std::uint32_t> lines; ///< Where each row stands in its source.
    std::size_t strayCells = 0;       ///< The cells beside the table, which were left out.

    std::size_t rows() const { return lines.size(); }
    double at(std::size_t row, std::size_t column) const { return values[row * columns.size() + column]; }
    double& at(std::size_t row, std::size_t column) { return values[row * columns.size() + column]; }
};

} // namespace ncv::inline learn
