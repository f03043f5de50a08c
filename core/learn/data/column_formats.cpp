#include "core/learn/data/column_kinds.h"

#include "core/base/text.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline learn {
namespace {

// The rows that are sampled: as many as make sampledCells, within these bounds.
constexpr std::size_t sampledCells = 20'000;
constexpr std::size_t fewestSampledRows = 20;
constexpr std::size_t mostSampledRows = 1000;

/// What the sampled cells of one column hold. Missing values are not counted.
struct Tally {
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t points = 0; ///< Numbers whose decimal mark can only be a point.
    std::size_t commas = 0; ///< Numbers whose decimal mark can only be a comma.
    bool allWhole = true;   ///< No number has a decimal mark.
    bool hasLeadingZero = false;
    std::size_t quoted = 0;
    std::string ambiguousNumber; ///< The last number such as "1,234".

    void add(std::string_view cell) {
        const MarkEvidence evidence = markEvidence(cell);
        if (evidence == MarkEvidence::None && !looksNumeric(cell)) {
            texts += isMissingCategory(cell) || beyondLimitIn(cell, DecimalMark::Point) ? 0U : 1U;
            return;
        }
        ++numbers;
        hasLeadingZero = hasLeadingZero || (cell.size() > 1 && cell.front() == '0' && isDigits(cell));
        allWhole = allWhole && evidence == MarkEvidence::None;
        if (evidence == MarkEvidence::Point) {
            ++points;
        } else if (evidence == MarkEvidence::Comma) {
            ++commas;
        } else if (evidence == MarkEvidence::Either && contains(cell, ',')) {
            ambiguousNumber = cell;
        }
    }
};

/// `cell` may or may not be a part of `text`.
bool isQuotedIn(std::string_view text, std::string_view cell) {
    const bool isWithin =
        std::greater()(cell.data(), text.data()) && std::less()(cell.data(), text.data() + text.size());
    return isWithin && !cell.empty() && *std::prev(cell.data()) == '"';
}

/// The decimal marks for which the table as a whole has evidence.
struct MarksSeen {
    bool point = false;
    bool comma = false;
};

MarksSeen marksSeenIn(const std::vector<Tally>& tallies, const DataSource& source) {
    // A workbook stores its numbers with points, however the spreadsheet shows them.
    MarksSeen seen{.point = source.grid && source.dialect.delimiter == Dialect().delimiter};
    bool hasAmbiguousNumber = false;
    for (const Tally& tally : tallies) {
        seen.point = seen.point || tally.points > 0;
        seen.comma = seen.comma || tally.commas > 0;
        hasAmbiguousNumber = hasAmbiguousNumber || !tally.ambiguousNumber.empty();
    }
    if (!seen.point && hasAmbiguousNumber && source.dialect.suggestedMark()) {
        seen.comma = true;
    }
    return seen;
}

/// The column's own numbers decide. Where they tell nothing, the rest of the table does.
void detectDecimalMark(DataColumn& column, const Tally& tally, MarksSeen inTable) {
    const bool tableHasOnlyCommas = inTable.comma && !inTable.point;
    const bool usesCommas = tally.commas > tally.points || (tally.points == 0 && tableHasOnlyCommas);
    column.mark = usesCommas ? DecimalMark::Comma : DecimalMark::Point;

    const bool columnDecides = tally.points + tally.commas > 0;
    const bool tableDecides = inTable.point != inTable.comma;
    if (!columnDecides && !tableDecides) {
        column.ambiguousNumber = tally.ambiguousNumber;
    }
}

} // namespace

bool isMostlyNumbers(std::size_t numbers, std::size_t texts, bool hasFractions) {
    // Categories may be "1", "2" and "3+", but not fractions: there, text such as "<5" is a stray value.
    constexpr std::size_t mostStrayTextsPerNumber = 10;
    return numbers >= texts || (hasFractions && mostStrayTextsPerNumber * numbers >= texts);
}

std::vector<DataColumn> columnsByFirstRows(const DataSource& source, const DataHeader& header,
                                           std::optional<DecimalMark> mark) {
    std::vector<Tally> tallies(header.names.size());
    const std::size_t wantedRows = std::clamp(sampledCells / tallies.size(), fewestSampledRows, mostSampledRows);
    SourceRows rows(source, header.body);
    for (std::size_t count = 0; count < wantedRows && rows.next(); ++count) {
        for (std::size_t column = header.firstColumn;
             column < std::min(header.firstColumn + tallies.size(), rows.cells().size()); ++column) {
            tallies[column - header.firstColumn].add(rows.cells()[column]);
            tallies[column - header.firstColumn].quoted += isQuotedIn(source.text, rows.cells()[column]) ? 1U : 0U;
        }
    }

    const MarksSeen marksSeen = marksSeenIn(tallies, source);
    const bool hasBareNumbers =
        std::ranges::any_of(tallies, [](const Tally& tally) { return tally.numbers > 0 && tally.quoted == 0; });
    std::vector<DataColumn> columns;
    for (const Tally& tally : tallies) {
        const bool isDeclaredCategory = source.grid && source.grid->info.categoryColumns.contains(columns.size());
        DataColumn column{.name = header.names[columns.size()],
                          .isNumeric =
                              !isDeclaredCategory && isMostlyNumbers(tally.numbers, tally.texts, !tally.allWhole)};
        column.isWrittenAsText =
            tally.hasLeadingZero || (hasBareNumbers && tally.numbers > 0 && tally.quoted >= tally.numbers);
        if (mark) {
            column.mark = *mark;
        } else {
            detectDecimalMark(column, tally, marksSeen);
        }
        columns.push_back(std::move(column));
    }
    return columns;
}

} // namespace ncv::inline learn
