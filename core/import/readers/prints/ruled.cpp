#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {
namespace {

std::string withPlainBars(std::string_view text) {
    std::string plain(text);
    for (const std::string_view bar : {"│", "┆", "║", "┃", "╎", "┊"}) {
        plain = replaceAll(plain, bar, "|");
    }
    return plain;
}

/// The box-drawing characters are those whose UTF-8 starts with one of these pairs of bytes.
bool startsWithBoxDrawing(std::string_view line) {
    return line.starts_with("\xE2\x94") || line.starts_with("\xE2\x95");
}

/// "|---:|:--|", "+====+", or a line of box-drawing characters.
bool isRule(std::string_view line) {
    if (startsWithBoxDrawing(line)) {
        return line.find_first_of("0123456789") == std::string_view::npos;
    }
    if (line.find_first_not_of("|+-=: ") != std::string_view::npos) {
        return false;
    }

    constexpr std::array strokes{"--", "==", ":-", "-:", "|-|"};
    return std::ranges::any_of(strokes, [&](std::string_view stroke) { return contains(line, stroke); });
}

/// Whether a rule shows where columns meet, unlike one that merely underlines a title.
bool hasColumnJoints(std::string_view rule) {
    return rule.find_first_of("|+") != std::string_view::npos || contains(rule, "┼") || contains(rule, "╇");
}

/// A cell's text without Markdown's marks.
std::string withoutEmphasis(std::string_view cell) {
    std::string text = replaceAll(trim(cell), "**", "");
    text = replaceAll(text, "<br>", " ");
    text = replaceAll(text, "\\_", "_");

    // The underscore comes twice, for "__bold__".
    for (const char mark : {'`', '_', '_', '*', '$'}) {
        if (text.size() > 2 && text.front() == mark && text.back() == mark) {
            text = text.substr(1, text.size() - 2);
        }
    }
    return text;
}

enum class BarLayout {
    BetweenCells, ///< "a | b"
    Framed        ///< "| a | b |"
};

/// Absent if the first lines are not a table with bars.
std::optional<BarLayout> detectBarLayout(std::string_view text) {
    std::size_t linesWithBars = 0;
    std::size_t framedLines = 0;
    bool hasRule = false;
    for (const std::string_view line : sampleLines(text)) {
        const std::string plain = withPlainBars(trim(line));
        linesWithBars += contains(plain, '|') ? 1U : 0U;
        framedLines += plain.starts_with('|') && plain.ends_with('|') ? 1U : 0U;
        hasRule = hasRule || (isRule(plain) && hasColumnJoints(plain));
    }

    if (framedLines > 1) {
        return BarLayout::Framed;
    }
    if (hasRule && linesWithBars > 1) {
        return BarLayout::BetweenCells;
    }
    return std::nullopt;
}

std::vector<std::string> cellsBetweenBars(std::string_view line, BarLayout layout) {
    if (layout == BarLayout::Framed && line.starts_with('|')) {
        line.remove_prefix(1);
    }

    std::vector<std::string> cells;
    bool barIsEscaped = false;
    for (const std::string_view part : split(line, '|')) {
        if (barIsEscaped) {
            cells.back().back() = '|'; // In place of the backslash.
            cells.back() += part;
        } else {
            cells.emplace_back(part);
        }
        barIsEscaped = part.ends_with('\\');
    }

    return transformed(cells, withoutEmphasis);
}

/// Markdown lets a row go without its outer bars, so such a line belongs to the table that it directly follows.
bool isTableRow(std::string_view line, BarLayout layout, bool followsTable) {
    return contains(line, '|') && (layout == BarLayout::BetweenCells || line.starts_with('|') || followsTable);
}

/// Other text is one cell, set apart, so that it can be a title. If it starts with a score it would pass for a row,
/// and is left to the audit.
void addOtherText(Grid& grid, std::string_view line, std::size_t number) {
    const std::string text = withoutEmphasis(line);
    grid.startRow();
    if (!text.empty() && !looksNumeric(std::string_view(text).substr(0, text.find(' ')))) {
        grid.addRow({text}, number);
        grid.startRow(); // Directly above a header, it would pass for an upper level of names.
    }
}

} // namespace

std::optional<Grid> readRuled(std::string_view text) {
    const std::optional<BarLayout> layout = detectBarLayout(text);
    if (!layout) {
        return std::nullopt;
    }

    Grid grid;
    const std::string plain = withPlainBars(text);
    std::size_t number = 0;
    bool isInTable = false;
    for (const std::string_view untrimmed : split(plain, '\n')) {
        ++number;
        const std::string_view line = trim(untrimmed);
        if (takePrinterRemark(line, number, grid.info) || isRule(line)) {
            continue;
        }
        isInTable = isTableRow(line, *layout, isInTable);
        if (isInTable) {
            grid.addRow(cellsBetweenBars(line, *layout), number);
        } else {
            addOtherText(grid, line, number);
        }
    }
    return grid;
}

} // namespace ncv::inline import
