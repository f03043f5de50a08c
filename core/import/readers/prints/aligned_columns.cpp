#include "core/import/readers/prints/tokens.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"

#include <algorithm>
#include <optional>
#include <utility>

namespace ncv::inline import {
namespace {

using Cells = std::vector<std::vector<std::string_view>>;

/// A range of character positions that some line fills, with positions on both sides that no line does.
/// Each stripe is a column, or a fragment of one.
struct Stripe {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool hasHead = false;
    bool hasData = false;
    bool hasNumbers = false;

    void extendOver(const Stripe& next) {
        end = next.end;
        hasHead = hasHead || next.hasHead;
        hasData = hasData || next.hasData;
        hasNumbers = hasNumbers || next.hasNumbers;
    }
};

/// Row indices are numbers too, as data.table ("3:") or a matrix ("[3,]") prints them.
bool isNumberOrRowIndex(const Token& token) {
    return token.numeric || token.text.ends_with(':') || token.text.ends_with(",]");
}

/// What the lines hold at each character position. Only the flags are set.
std::vector<Stripe> contentByPosition(std::span<const TokenLine> lines, std::size_t headLines) {
    std::vector<Stripe> positions;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const bool isHead = line < headLines;
        for (const Token& token : lines[line]) {
            positions.resize(std::max(positions.size(), token.end));
            for (std::size_t at = token.begin; at < token.end; ++at) {
                (isHead ? positions[at].hasHead : positions[at].hasData) = true;
            }
            if (!isHead && isNumberOrRowIndex(token)) {
                positions[token.begin].hasNumbers = true;
            }
        }
    }
    return positions;
}

std::vector<Stripe> stripesOf(std::span<const TokenLine> lines, std::size_t headLines) {
    const std::vector<Stripe> positions = contentByPosition(lines, headLines);
    std::vector<Stripe> stripes;
    for (std::size_t at = 0; at < positions.size(); ++at) {
        Stripe here = positions[at];
        if (!here.hasHead && !here.hasData) {
            continue;
        }

        here.begin = at;
        here.end = at + 1;
        if (!stripes.empty() && stripes.back().end == at) {
            stripes.back().extendOver(here);
        } else {
            stripes.push_back(here);
        }
    }
    return stripes;
}

bool areOneSpaceApart(const Stripe& left, const Stripe& right) {
    return right.begin == left.end + 1;
}

/// A word of a column's name, with nothing below it.
bool isNameFragment(const Stripe& stripe) {
    return !stripe.hasData;
}

/// Words in the data, with no name above them.
bool isTextFragment(const Stripe& stripe, bool hasHeader) {
    const bool isNamed = hasHeader && stripe.hasHead;
    return stripe.hasData && !stripe.hasNumbers && !isNamed;
}

bool belongsToNext(const Stripe& stripe, const Stripe& next, bool hasHeader) {
    if (!areOneSpaceApart(stripe, next)) {
        return false;
    }
    return isNameFragment(stripe) || (isTextFragment(stripe, hasHeader) && !next.hasNumbers);
}

bool belongsToPrevious(const Stripe& stripe, const Stripe& previous, bool hasHeader) {
    if (!areOneSpaceApart(previous, stripe)) {
        return false;
    }
    if (isNameFragment(stripe)) {
        return true;
    }
    if (stripe.hasHead || previous.hasNumbers) {
        return false;
    }
    // Under a header every column has a name, so even numbers without one are the end of a text such as "Model 2".
    return hasHeader || isTextFragment(stripe, hasHeader);
}

void mergeWithNext(std::vector<Stripe>& stripes, std::size_t index) {
    stripes[index].extendOver(stripes[index + 1]);
    stripes.erase(stripes.begin() + static_cast<std::ptrdiff_t>(index) + 1);
}

/// A single space may lie inside a name ("Outer fold") or a value ("Random Forest"), not between columns.
void joinFragments(std::vector<Stripe>& stripes, bool hasHeader) {
    std::size_t index = 0;
    while (index < stripes.size()) {
        if (index + 1 < stripes.size() && belongsToNext(stripes[index], stripes[index + 1], hasHeader)) {
            mergeWithNext(stripes, index);
        } else if (index > 0 && belongsToPrevious(stripes[index], stripes[index - 1], hasHeader)) {
            --index;
            mergeWithNext(stripes, index);
        } else {
            ++index;
        }
    }
}

/// Whether `token` is a value of its own, and so cannot go on a cell that ends with `previous`.
bool isSeparateValue(const Token& token, const Token& previous, std::string_view cell) {
    if (!token.numeric) {
        return false;
    }
    if (previous.numeric) {
        return true;
    }
    // A whole number may end a name, and a fraction a setting such as "C = 0.1".
    return contains(token.text, '.') && !contains(cell, '=');
}

/// Puts each token in the column of the stripe that it lies in.
/// Absent if two values of a line fall into one stripe: the text is then not aligned.
std::optional<Cells> cellsByPosition(std::span<const TokenLine> lines, std::size_t headLines) {
    std::vector<Stripe> stripes = stripesOf(lines, headLines);
    const bool hasHeader = headLines > 0;
    joinFragments(stripes, hasHeader);

    Cells rows;
    for (const TokenLine& line : lines) {
        const bool isData = rows.size() >= headLines;
        auto& cells = rows.emplace_back(stripes.size());
        std::size_t column = 0;
        const Token* previousInCell = nullptr;
        for (const Token& token : line) {
            while (stripes[column].end <= token.begin) {
                ++column;
                previousInCell = nullptr;
            }

            std::string_view& cell = cells[column];
            if (previousInCell == nullptr) {
                cell = token.text;
            } else if (isData && isSeparateValue(token, *previousInCell, cell)) {
                return std::nullopt;
            } else {
                cell = textSpanning(cell, token.text);
            }
            previousInCell = &token;
        }
    }
    return rows;
}

enum class SplitAt { WideGaps, EveryGap };

std::vector<std::string_view> splitAtGaps(const TokenLine& line, SplitAt splitAt) {
    std::vector<std::string_view> cells;
    for (std::size_t index = 0; index < line.size(); ++index) {
        const Token& token = line[index];
        const bool followsSingleSpace = index > 0 && token.begin == line[index - 1].end + 1;
        if (splitAt == SplitAt::WideGaps && followsSingleSpace) {
            cells.back() = textSpanning(cells.back(), token.text);
        } else {
            cells.push_back(token.text);
        }
    }
    return cells;
}

/// Gives the column of row indices an empty name in each header line that is one cell short.
void padHeaderForIndex(std::span<std::vector<std::string_view>> header, std::size_t width) {
    for (auto& row : header) {
        if (row.size() + 1 == width) {
            row.insert(row.begin(), "");
        }
    }
}

enum class IndexColumn { Optional, MustBeNumbered };

/// Matches cells to columns by their order in the line. This is for text that is not aligned, or whose header lost its
/// indentation on the way through the clipboard. Absent if the lines differ in their number of cells.
std::optional<Cells> cellsByCount(std::span<const TokenLine> lines, std::size_t headLines, IndexColumn rowIndex) {
    const bool isIndexOptional = rowIndex == IndexColumn::Optional;
    for (const SplitAt splitAt : {SplitAt::WideGaps, SplitAt::EveryGap}) {
        Cells rows;
        for (const TokenLine& line : lines) {
            rows.push_back(splitAtGaps(line, splitAt));
        }

        const std::size_t width = rows.back().size();
        const auto hasFullWidth = [&](const auto& row) { return row.size() == width; };
        if (width < 2 || !std::ranges::all_of(std::span(rows).subspan(headLines), hasFullWidth)) {
            continue;
        }

        const bool hasUnnamedIndex = headLines > 0 && rows.front().size() + 1 == width;
        const std::string_view lastIndex = rows.back().front();
        if (hasUnnamedIndex && (isIndexOptional || isDigit(lastIndex.front()))) {
            padHeaderForIndex(std::span(rows).first(headLines), width);
            return rows;
        }
        if (isIndexOptional && hasFullWidth(rows.front())) {
            return rows;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<std::vector<std::string_view>> alignedCells(std::span<const TokenLine> lines, std::size_t headLines) {
    // A header that starts at the margin may have lost its indentation, and its positions would then mislead.
    const bool headerIsAtMargin = headLines > 0 && lines.front().front().begin == 0;
    if (headerIsAtMargin) {
        if (auto cells = cellsByCount(lines, headLines, IndexColumn::MustBeNumbered)) {
            return std::move(*cells);
        }
    }
    if (auto cells = cellsByPosition(lines, headLines)) {
        return std::move(*cells);
    }
    if (auto cells = cellsByCount(lines, headLines, IndexColumn::Optional)) {
        return std::move(*cells);
    }

    throw Refusal(unalignedPrintCode,
                  "The columns are neither aligned nor separated by commas or tabs, so values cannot be matched to "
                  "their headers.",
                  {"Copy the print with its spaces, or save the table as CSV."});
}

} // namespace ncv::inline import
