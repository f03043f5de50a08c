#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/prints/aligned_columns.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

enum class LineKind { Blank, Rule, Remark, Words, Data };

struct Row {
    std::vector<std::string_view> cells;
    std::size_t line = 0;
};

/// Rows that were aligned together, or a single remark.
struct Block {
    std::vector<Row> head;
    std::vector<Row> data;
};

/// The index of a row, as pandas ("3"), data.table ("3:") or a matrix ("[3,]") prints it.
std::string_view rowNumber(std::string_view text) {
    const std::size_t first = text.starts_with('[') && text.ends_with(",]") ? 1 : 0;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", first), text.size());
    return end > first && (end == text.size() || isOneOf(text.substr(end), ":|,]")) ? text.substr(first, end - first)
                                                                                    : "";
}

LineKind kindOf(std::string_view line, const TokenLine& tokens) {
    if (tokens.empty()) {
        return LineKind::Blank;
    }
    if (line.find_first_not_of("-=_+ ") == std::string_view::npos || trim(line).starts_with("─")) {
        return LineKind::Rule;
    }
    const auto isLabel = [](const Token& token) { return token.text.ends_with(':') && !isDigit(token.text.front()); };
    if (!rowNumber(tokens.front().text).empty() ||
        std::ranges::all_of(tokens, [](const Token& token) { return isEllipsis(token.text); })) {
        return LineKind::Data;
    }
    if (std::ranges::any_of(tokens, isLabel) || tokens.front().text.starts_with('>') ||
        tokens.front().text.starts_with('#')) {
        return LineKind::Remark;
    }
    const auto isValue = [&](const Token& token) {
        const bool standsApart = &token == &tokens.front() || token.begin > (&token - 1)->end + 1;
        return (token.numeric && (standsApart || token.text.find_first_of(".,") != std::string_view::npos)) ||
               isOneOf(token.text, "NaN|nan|NA|<NA>") ||
               (isDigit(token.text.front()) && (contains(token.text, '.') || contains(token.text, "±"))) ||
               bracketedNumbers(token.text);
    };
    return std::ranges::any_of(tokens, isValue) ? LineKind::Data : LineKind::Words;
}

class PrintReader {
public:
    Grid read(std::string_view text) {
        std::size_t number = 0;
        for (std::string_view line : split(text, '\n')) {
            if (++number % 1024 == 0) {
                refuseIfCancelled();
            }
            line.remove_suffix(line.ends_with(" \\") ? 2 : 0);
            take(line, number);
        }
        endBlock();
        for (const Block& block : blocks_) {
            grid_.startRow();
            for (const auto* rows : {&block.head, &block.data}) {
                std::ranges::for_each(*rows, [&](const Row& row) { putRow(row, rows == &block.data); });
            }
        }
        return std::move(grid_);
    }

private:
    void take(std::string_view line, std::size_t number) {
        if (takePrinterRemark(line, number, grid_.info)) {
            return;
        }
        if (line.starts_with("Name: ") && contains(line, "dtype")) {
            endBlock();
            if (!blocks_.empty() && !blocks_.back().data.empty()) {
                Row& header = blocks_.back().head.empty() ? blocks_.back().head.emplace_back(Row{{}, number})
                                                          : blocks_.back().head.back();
                header.cells.resize(blocks_.back().data.front().cells.size());
                header.cells.back() = line.substr(6, line.find(',') - 6); // A pandas Series names itself below.
            }
            return;
        }
        TokenLine tokens = tokensOf(line);
        const LineKind kind = kindOf(line, tokens);
        if (kind == LineKind::Rule && trim(line) == "---" && lines_.size() > headLines_) {
            throw Refusal(rowsCutAt({.line = number}));
        }
        if (kind == LineKind::Rule) {
            return;
        }
        if (kind == LineKind::Blank || kind == LineKind::Remark ||
            (kind == LineKind::Words && lines_.size() > headLines_)) {
            endBlock();
        }
        if (kind == LineKind::Remark) {
            blocks_.push_back({.head = {{{trim(line)}, number}}});
        } else if (kind != LineKind::Blank) {
            headLines_ += kind == LineKind::Words ? 1 : 0;
            lines_.push_back(std::move(tokens));
            sources_.push_back({{trim(line)}, number});
        }
    }

    /// Of the text lines above the data, the header is the last, with those before it that are spaced like columns.
    std::size_t titleLines() const {
        const auto isSpaced = [](const TokenLine& line) {
            return line.front().begin > 0 ||
                   std::ranges::adjacent_find(line, [](auto& a, auto& b) { return b.begin > a.end + 1; }) != line.end();
        };
        const auto isTypes = [](const TokenLine& line) {
            return std::ranges::all_of(line, [](const Token& token) { return isUnitOrType(token.text); });
        };
        std::size_t first = headLines_;
        while (first > 0 && (first == headLines_ || isSpaced(lines_[first - 1]) || isTypes(lines_[first]))) {
            --first;
        }
        const bool isLoneTitle = first + 1 == headLines_ && !isSpaced(lines_[first]) && lines_.back().size() > 1 &&
                                 lines_[first].size() + 1 != lines_.back().size() &&
                                 lines_[first].size() != lines_.back().size() && lines_[first].size() > 1 &&
                                 lines_[first].back().end != lines_.back().back().end;
        return isLoneTitle ? headLines_ : first;
    }

    void endBlock() {
        const std::size_t titles = lines_.size() == headLines_ ? headLines_ : titleLines();
        for (std::size_t line = 0; line < titles; ++line) {
            blocks_.push_back({.head = {sources_[line]}});
        }
        if (titles < lines_.size()) {
            Block block;
            auto rows = alignedCells(std::span(lines_).subspan(titles), headLines_ - titles);
            for (std::size_t line = titles; line < lines_.size(); ++line) {
                (line < headLines_ ? block.head : block.data)
                    .push_back({std::move(rows[line - titles]), sources_[line].line});
            }
            add(std::move(block));
        }
        lines_.clear();
        sources_.clear();
        headLines_ = 0;
    }

    /// A frame too wide for the terminal goes on below, with the same rows and other columns.
    void add(Block block) {
        const auto sameIndex = [](const Row& a, const Row& b) { return a.cells.front() == b.cells.front(); };
        const bool follows = !blocks_.empty() && !block.head.empty() &&
                             blocks_.back().head.size() == block.head.size() &&
                             blocks_.back().head.front().cells != block.head.front().cells;
        const bool isIndexed = follows && block.head.front().cells.front().empty();
        const bool isNamedVector = follows && !isIndexed && block.data.size() == 1 && blocks_.back().data.size() == 1;
        if (!isNamedVector && !(isIndexed && std::ranges::equal(blocks_.back().data, block.data, sameIndex))) {
            blocks_.push_back(std::move(block));
            return;
        }
        for (const auto part : {&Block::head, &Block::data}) {
            for (std::size_t row = 0; row < (block.*part).size(); ++row) {
                const auto& more = (block.*part)[row].cells;
                auto& cells = (blocks_.back().*part)[row].cells;
                cells.insert(cells.end(), more.begin() + (isNamedVector ? 0 : 1), more.end());
            }
        }
    }

    void putRow(const Row& row, bool isData) {
        grid_.startRow();
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            std::string_view text = row.cells[column];
            if (isData && column == 0 && !rowNumber(text).empty()) {
                text = rowNumber(text);
            } else if (text.size() > 1 && text.front() == '"' && text.back() == '"') {
                text = text.substr(1, text.size() - 2);
            }
            grid_.add(text, originAt(row.line, column + 1));
        }
    }

    Grid grid_;
    std::vector<Block> blocks_;
    std::vector<TokenLine> lines_;
    std::vector<Row> sources_;
    std::size_t headLines_ = 0;
};

} // namespace

std::size_t numericCharactersBetweenSpaces(std::string_view text) {
    std::size_t count = 0;
    for (const std::string_view line : sampleLines(text)) {
        const TokenLine tokens = tokensOf(line);
        for (const Token& token : tokens) {
            count += tokens.size() > 1 && (token.numeric || bracketedNumbers(token.text)) ? token.text.size() + 1 : 0;
        }
    }
    return count;
}

std::optional<Grid> readPrinted(std::string_view text) {
    const std::vector<std::string_view> lines = sampleLines(text);
    const auto count = [&](bool several) {
        return std::ranges::count_if(lines, [&](std::string_view line) {
            const TokenLine tokens = tokensOf(line);
            return kindOf(line, tokens) == LineKind::Data && (tokens.size() > 1) == several;
        });
    };
    if (count(true) <= count(false)) {
        return std::nullopt;
    }
    // Tabs, and the no-break spaces of a web page, would not count as gaps.
    return PrintReader().read(replaceAll(replaceAll(text, "\u00A0", " "), "\t", "    "));
}

} // namespace ncv
