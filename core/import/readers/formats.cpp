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

std::vector<Grid> only(Grid grid) {
    std::vector<Grid> grids;
    grids.push_back(std::move(grid));
    return grids;
}

/// "SVM: [0.8, 0.9, 0.7]" has commas too, but its first cell holds a label and a value.
bool looksLikeLists(std::string_view text, Dialect dialect) {
    const std::vector<std::string_view> lines = sampleLines(text);
    const auto startsList = [&](std::string_view line) {
        const std::string_view cell = line.substr(0, line.find(dialect.delimiter));
        const std::size_t mark = cell.find_last_of(":=[(");
        return cell.size() < line.size() && mark != std::string_view::npos && mark > 0 && !cell.starts_with('"') &&
               looksNumeric(cell.substr(mark + 1)) && trim(line).back() != dialect.delimiter;
    };
    const auto isWrapped = [](std::string_view line) {
        return trim(line).ends_with(',') && !contains(line, ",,") && contains(line, ", ");
    };
    const bool hasHeader = !lines.empty() && contains(lines.front(), dialect.delimiter) &&
                           lines.front().find_first_of(":=[.") == std::string_view::npos;
    return dialect.delimiter != '\t' && !hasHeader &&
           std::ranges::any_of(std::span(lines).first(std::min<std::size_t>(lines.size(), 3)), [&](auto line) {
               return (startsList(line) && (contains(line, '[') || contains(line, "c(") ||
                                            looksNumeric(split(line, dialect.delimiter)[1]))) ||
                      (isWrapped(line) && (line == lines.front() || contains(line, '[')));
           });
}

} // namespace

std::vector<Grid> readGrids(std::string decoded) {
    const std::string text = withoutDecoration(std::move(decoded));
    // From the formats that announce themselves to those that can only be told by their looks.
    for (const auto read : {readClassificationReports, readLiteral}) {
        if (auto grid = read(text)) {
            return only(std::move(*grid));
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
            return only(std::move(*grid));
        }
    }
    const bool isDelimited = dialect.start > 0 || dialect.numericCharacters > 0;
    if (isDelimited && dialect.numericCharacters >= numericCharactersBetweenSpaces(text) && !looksLikeLog(text) &&
        !looksLikeLists(text, dialect)) {
        return only(readDelimited(text, dialect));
    }
    for (const auto read : {readLabelledLists, readPlainList, readLog, readPrinted}) {
        if (auto grid = read(text)) {
            return only(std::move(*grid));
        }
    }
    return only(readDelimited(text, dialect));
}

} // namespace ncv
