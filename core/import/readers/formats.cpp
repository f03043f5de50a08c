#include "core/import/readers/formats.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/readers/decoration.h"
#include "core/import/readers/readers.h"
#include "core/table/delimited.h"
#include "core/table/lines.h"
#include "core/table/markup/html.h"
#include "core/table/markup/latex.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

std::vector<Grid> singleGrid(Grid grid) {
    std::vector<Grid> grids;
    grids.push_back(std::move(grid));
    return grids;
}

/// "SVM: [0.8, 0.9, 0.7]" has commas as a table's row does, but its first cell holds both a label and a value.
bool startsLabelledList(std::string_view line, char delimiter) {
    const std::size_t cellEnd = line.find(delimiter);
    if (cellEnd == std::string_view::npos) {
        return false;
    }

    const std::string_view firstCell = line.substr(0, cellEnd);
    const std::size_t labelEnd = firstCell.find_last_of(":=[(");
    const bool hasLabel = labelEnd != std::string_view::npos && labelEnd > 0 && !firstCell.starts_with('"');
    if (!hasLabel || !looksNumeric(firstCell.substr(labelEnd + 1)) || trim(line).back() == delimiter) {
        return false;
    }

    const bool hasBracket = contains(line, '[') || contains(line, "c(");
    return hasBracket || looksNumeric(split(line, delimiter)[1]);
}

/// "0.8, 0.9," is a list that goes on in the next line.
bool isWrappedList(std::string_view line) {
    return trim(line).ends_with(',') && !contains(line, ",,") && contains(line, ", ");
}

/// Whether the delimiters separate the items of lists rather than the cells of a table.
bool looksLikeLists(std::string_view text, char delimiter) {
    constexpr std::size_t linesExamined = 3; // A heading or two may stand above the first list.

    const std::vector<std::string_view> lines = sampleLines(text);
    if (delimiter == '\t' || lines.empty()) {
        return false;
    }
    const std::string_view firstLine = lines.front();
    const bool hasHeader = contains(firstLine, delimiter) && firstLine.find_first_of(":=[.") == std::string_view::npos;
    if (hasHeader) {
        return false;
    }

    const auto isList = [&](std::string_view line) {
        const bool mayStartList = line == firstLine || contains(line, '[');
        return startsLabelledList(line, delimiter) || (mayStartList && isWrappedList(line));
    };
    return std::ranges::any_of(std::span(lines).first(std::min(lines.size(), linesExamined)), isList);
}

/// Whether the dialect explains the text better than any of the formats that have no delimiter.
bool looksDelimited(std::string_view text, Dialect dialect) {
    const bool declaresDelimiter = dialect.start > 0;
    if (!declaresDelimiter && dialect.numericCharacters == 0) {
        return false;
    }
    if (dialect.numericCharacters < numericCharactersBetweenSpaces(text)) {
        return false;
    }
    return !looksLikeLog(text) && !looksLikeLists(text, dialect.delimiter);
}

} // namespace

std::vector<Grid> readGrids(std::string decoded) {
    const std::string text = withoutDecoration(std::move(decoded));

    // Formats with a syntax of their own are tried first, and those that can only be guessed from the layout last.
    for (const auto read : {readClassificationReports, readLiteral}) {
        if (auto grid = read(text)) {
            return singleGrid(std::move(*grid));
        }
    }
    for (const auto read : {readHtml, readLatex}) {
        if (std::vector<Grid> grids = read(text); !grids.empty()) {
            return grids;
        }
    }

    const Dialect dialect = detectDialect(text);
    for (const auto read : {readRuled, readRVectors}) {
        if (auto grid = read(text)) {
            return singleGrid(std::move(*grid));
        }
    }

    if (looksDelimited(text, dialect)) {
        return singleGrid(readDelimited(text, dialect));
    }
    for (const auto read : {readLabelledLists, readPlainList, readLog, readPrinted}) {
        if (auto grid = read(text)) {
            return singleGrid(std::move(*grid));
        }
    }
    return singleGrid(readDelimited(text, dialect));
}

} // namespace ncv
