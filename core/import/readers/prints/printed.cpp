#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/prints/tokens.h"
#include "core/import/readers/readers.h"
#include "core/table/findings.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

enum class LineKind {
    Blank,
    Rule,
    Remark, ///< A prompt, a comment or "label: value"
    Words,  ///< A title or a header
    Data
};

/// Where a row that was wrapped goes on.
struct Wrap {
    std::size_t firstCell = 0;
    std::size_t line = 0;
};

struct Row {
    std::vector<std::string_view> cells;
    std::size_t line = 0;
    std::vector<Wrap> wraps;
};

/// Rows that were aligned together, or a single remark.
struct Block {
    std::vector<Row> head;
    std::vector<Row> data;
};

/// The number of a row, as pandas ("3"), data.table ("3:") or a matrix ("[3,]") prints it. Empty for other text.
std::string_view rowNumber(std::string_view text) {
    const bool isMatrixIndex = text.starts_with('[') && text.ends_with(",]");
    if (isMatrixIndex) {
        text.remove_prefix(1);
    }

    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    const std::string_view suffix = text.substr(digits.size());
    if (digits.empty() || (!suffix.empty() && !isOneOf(suffix, ":|,]"))) {
        return {};
    }
    return digits;
}

std::string_view withoutQuotationMarks(std::string_view text) {
    if (text.size() > 1 && text.front() == '"' && text.back() == '"') {
        return text.substr(1, text.size() - 2);
    }
    return text;
}

bool isValueToken(const TokenLine& tokens, std::size_t index) {
    const Token& token = tokens[index];
    if (token.numeric) {
        // A whole number that closely follows a word is part of a name, such as "Model 2".
        const bool standsApart = index == 0 || isWideGapBetween(tokens[index - 1], token);
        if (standsApart || token.text.find_first_of(".,") != std::string_view::npos) {
            return true;
        }
    }
    if (isOneOf(token.text, "NaN|nan|NA|<NA>")) {
        return true;
    }

    const bool startsWithValue =
        isDigit(token.text.front()) && (contains(token.text, '.') || contains(token.text, "±"));
    return startsWithValue || bracketedNumbers(token.text);
}

bool isRemark(const TokenLine& tokens) {
    const auto isLabel = [](const Token& token) { return token.text.ends_with(':') && !isDigit(token.text.front()); };
    const std::string_view first = tokens.front().text;
    return first.starts_with('>') || first.starts_with('#') || std::ranges::any_of(tokens, isLabel);
}

LineKind kindOf(std::string_view line, const TokenLine& tokens) {
    if (tokens.empty()) {
        return LineKind::Blank;
    }
    if (line.find_first_not_of("-=_+ ") == std::string_view::npos || trim(line).starts_with("─")) {
        return LineKind::Rule;
    }

    if (isLoggersLine(tokens)) {
        return LineKind::Remark;
    }
    const bool isNumbered = !rowNumber(tokens.front().text).empty();
    if (isNumbered || std::ranges::all_of(tokens, isEllipsis, &Token::text)) {
        return LineKind::Data;
    }
    if (isRemark(tokens)) {
        return LineKind::Remark;
    }

    const auto isValue = [&](std::size_t index) { return isValueToken(tokens, index); };
    return std::ranges::any_of(indices(tokens.size()), isValue) ? LineKind::Data : LineKind::Words;
}

/// Indented or with wide gaps, unlike a sentence.
bool isSpacedLikeColumns(const TokenLine& line) {
    return line.front().begin > 0 || std::ranges::adjacent_find(line, isWideGapBetween) != line.end();
}

/// A header line such as "<int> <dbl>".
bool listsUnitsOrTypes(const TokenLine& line) {
    return std::ranges::all_of(line, isUnitOrType, &Token::text);
}

/// Whether the only line that could be the header is a title, since it matches a row of data in no way.
bool isTitleRatherThanHeader(const TokenLine& line, const TokenLine& dataRow) {
    if (isSpacedLikeColumns(line) || line.size() <= 1 || dataRow.size() <= 1) {
        return false;
    }
    const bool hasWordPerColumn = line.size() == dataRow.size();
    const bool hasWordPerColumnButIndex = line.size() + 1 == dataRow.size();
    const bool endsWithRow = line.back().end == dataRow.back().end;
    return !hasWordPerColumn && !hasWordPerColumnButIndex && !endsWithRow;
}

/// A print that is too wide for the terminal goes on below, with the same rows and other columns.
enum class Continuation {
    None,
    Frame,      ///< Its first column repeats the row indices.
    NamedVector ///< It has one row, and no index.
};

Continuation continuationOf(const Block& above, const Block& below) {
    if (below.head.empty() || above.head.size() != below.head.size()) {
        return Continuation::None;
    }
    const auto& names = below.head.front().cells;
    // A frame that wraps has each name once.
    const auto standsAbove = [&](const auto& name) {
        return std::ranges::any_of(name, isLetter) && contains(above.head.front().cells, name);
    };
    if (names == above.head.front().cells || (below.head.size() == 1 && std::ranges::any_of(names, standsAbove))) {
        return Continuation::None;
    }

    const bool hasIndexColumn = names.front().empty();
    if (hasIndexColumn) {
        const auto sameIndex = [](const Row& a, const Row& b) { return a.cells.front() == b.cells.front(); };
        if (std::ranges::equal(above.data, below.data, sameIndex)) {
            return Continuation::Frame;
        }
    } else if (above.data.size() == 1 && below.data.size() == 1) {
        return Continuation::NamedVector;
    }
    return Continuation::None;
}

void appendColumns(std::vector<Row>& rows, const std::vector<Row>& more, Continuation continuation) {
    const std::ptrdiff_t repeatedColumns = continuation == Continuation::Frame ? 1 : 0;
    for (std::size_t row = 0; row < more.size(); ++row) {
        auto& cells = rows[row].cells;
        rows[row].wraps.push_back({.firstCell = cells.size(), .line = more[row].line});
        cells.insert(cells.end(), more[row].cells.begin() + repeatedColumns, more[row].cells.end());
    }
}

/// Reads a print line by line. Lines are held back until their block ends, and then split into columns together.
class PrintReader {
public:
    Grid read(std::string_view text) {
        constexpr std::string_view wrapMark = " \\"; // pandas ends a header so if more columns follow below.

        std::size_t number = 0;
        for (std::string_view line : split(text, '\n')) {
            refuseIfCancelled();
            if (line.ends_with(wrapMark)) {
                line.remove_suffix(wrapMark.size());
                wrapsToCome_ = true;
            }
            takeLine(line, ++number);
        }
        endBlock();

        for (const Block& block : blocks_) {
            writeBlock(block);
        }
        return std::move(grid_);
    }

private:
    /// A pandas Series gives its name in a last line such as "Name: accuracy, dtype: float64".
    static constexpr std::string_view seriesNameLabel = "Name: ";

    bool hasPendingData() const { return lines_.size() > headLines_; }

    /// Some lines with numbers are no data, which only the lines above them show.
    LineKind kindInContext(std::string_view line, const TokenLine& tokens) const {
        const LineKind kind = kindOf(line, tokens);
        if (kind != LineKind::Data) {
            return kind;
        }
        // A transposed frame has numbers for the names of its columns, in each of its blocks.
        const auto isWhole = [](const Token& token) { return isDigits(token.text); };
        if (wrapsToCome_ && lines_.empty() && tokens.front().begin > 0 && std::ranges::all_of(tokens, isWhole)) {
            return LineKind::Words;
        }
        if (!readsLikeSentence(tokens)) {
            return kind;
        }
        if (lines_.empty()) {
            return tokens.back().numeric ? kind : LineKind::Remark;
        }
        // The row with the longest name may have no wide gap, but it ends where the others do.
        const TokenLine& above = lines_.back();
        const bool leavesTable = hasPendingData() && isSpacedLikeColumns(above) && above.size() != tokens.size() &&
                                 above.back().end != tokens.back().end;
        return leavesTable ? LineKind::Remark : kind;
    }

    void takeLine(std::string_view line, std::size_t number) {
        if (takePrinterRemark(line, number, grid_.info)) {
            return;
        }
        if (line.starts_with(seriesNameLabel) && contains(line, "dtype")) {
            endBlock();
            nameSeries(line, number);
            return;
        }

        TokenLine tokens = tokensOf(line);
        switch (kindInContext(line, tokens)) {
        case LineKind::Blank:
            endBlock();
            break;
        case LineKind::Rule:
            // data.table prints "---" in place of the rows that it leaves out.
            if (trim(line) == "---" && hasPendingData()) {
                throw Refusal(rowsCutAt({.line = number}));
            }
            break;
        case LineKind::Remark:
            endBlock();
            blocks_.push_back({.head = {unsplitRow(line, number)}});
            break;
        case LineKind::Words:
            if (hasPendingData()) {
                endBlock();
            }
            ++headLines_;
            [[fallthrough]];
        case LineKind::Data:
            lines_.push_back(std::move(tokens));
            unsplitRows_.push_back(unsplitRow(line, number));
            break;
        }
    }

    static Row unsplitRow(std::string_view line, std::size_t number) { return {.cells = {trim(line)}, .line = number}; }

    /// Puts the name of a Series above the last column of the block before it.
    void nameSeries(std::string_view line, std::size_t number) {
        if (blocks_.empty() || blocks_.back().data.empty()) {
            return;
        }
        Block& series = blocks_.back();
        if (series.head.empty()) {
            series.head.push_back({.line = number});
        }

        const std::string_view afterLabel = line.substr(seriesNameLabel.size());
        Row& header = series.head.back();
        header.cells.resize(series.data.front().cells.size());
        header.cells.back() = afterLabel.substr(0, afterLabel.find(','));
    }

    /// How many of the pending lines are titles. The header is the last line of words above the data, together with
    /// those before it that are spaced like columns or stand above a line of types.
    std::size_t countTitleLines() const {
        if (headLines_ == 0 || !hasPendingData()) {
            return headLines_;
        }

        const std::size_t lastHeadLine = headLines_ - 1;
        std::size_t headerStart = lastHeadLine;
        while (headerStart > 0 &&
               (isSpacedLikeColumns(lines_[headerStart - 1]) || listsUnitsOrTypes(lines_[headerStart]))) {
            --headerStart;
        }

        if (headerStart == lastHeadLine && isTitleRatherThanHeader(lines_[lastHeadLine], lines_.back())) {
            return headLines_;
        }
        return headerStart;
    }

    /// Splits the pending lines after the titles into columns.
    Block alignedBlock(std::size_t titles) const {
        auto cells = alignedCells(std::span(lines_).subspan(titles), headLines_ - titles);
        Block block;
        for (std::size_t line = titles; line < lines_.size(); ++line) {
            std::vector<Row>& rows = line < headLines_ ? block.head : block.data;
            rows.push_back({.cells = std::move(cells[line - titles]), .line = unsplitRows_[line].line});
        }
        return block;
    }

    void endBlock() {
        const std::size_t titles = countTitleLines();
        for (std::size_t line = 0; line < titles; ++line) {
            blocks_.push_back({.head = {unsplitRows_[line]}});
        }
        if (titles < lines_.size()) {
            addBlock(alignedBlock(titles));
        }

        lines_.clear();
        unsplitRows_.clear();
        headLines_ = 0;
    }

    void addBlock(Block block) {
        if (!blocks_.empty()) {
            Block& above = blocks_.back();
            const Continuation continuation = continuationOf(above, block);
            if (continuation != Continuation::None) {
                appendColumns(above.head, block.head, continuation);
                appendColumns(above.data, block.data, continuation);
                return;
            }
        }
        blocks_.push_back(std::move(block));
    }

    void writeBlock(const Block& block) {
        grid_.startRow(); // An empty row sets each block apart.
        for (const Row& row : block.head) {
            writeRow(row, LineKind::Words);
        }
        for (const Row& row : block.data) {
            writeRow(row, LineKind::Data);
        }
    }

    void writeRow(const Row& row, LineKind kind) {
        grid_.startRow();
        std::size_t line = row.line;
        auto wrap = row.wraps.begin();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            for (; wrap != row.wraps.end() && wrap->firstCell <= column; ++wrap) {
                line = wrap->line;
            }
            const std::string_view cell = row.cells[column];
            const Origin origin = originAt(line, column + 1);
            const bool isIndex = kind == LineKind::Data && column == 0 && !rowNumber(cell).empty();
            grid_.add(isIndex ? rowNumber(cell) : withoutQuotationMarks(cell), origin);
        }
    }

    Grid grid_;
    std::vector<Block> blocks_;
    bool wrapsToCome_ = false; ///< A line has ended in pandas' mark for columns that follow below.

    // The pending lines: first `headLines_` lines of words, then the data.
    std::vector<TokenLine> lines_;
    std::vector<Row> unsplitRows_;
    std::size_t headLines_ = 0;
};

/// Whether all the lines with several values are those of a ruled table.
bool isFramedByBars(std::string_view text) {
    return std::ranges::all_of(sampleLines(text), [](std::string_view line) {
        const TokenLine tokens = tokensOf(line);
        return tokens.size() < 2 || tokens.front().text.starts_with('|') || kindOf(line, tokens) != LineKind::Data;
    });
}

/// Whether most lines of data have more than one token.
bool hasSeveralColumns(std::string_view text) {
    std::size_t wideLines = 0;
    std::size_t singleValues = 0;
    for (const std::string_view line : sampleLines(text)) {
        const TokenLine tokens = tokensOf(line);
        if (kindOf(line, tokens) == LineKind::Data) {
            ++(tokens.size() > 1 ? wideLines : singleValues);
        }
    }
    return wideLines > singleValues;
}

} // namespace

std::optional<Grid> readPrinted(std::string_view text) {
    if (!hasSeveralColumns(text) || isFramedByBars(text)) {
        return std::nullopt;
    }

    // Tabs, and the no-break spaces of a web page, would not count as gaps.
    std::string spaced = replaceAll(text, "\u00A0", " ");
    spaced = replaceAll(spaced, "\t", "    ");
    return PrintReader().read(spaced);
}

} // namespace ncv::inline import
