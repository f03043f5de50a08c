#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/table/delimited.h"
#include "core/table/workbook/dates.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Tells from a data table's first rows what kind each column is.
namespace ncv {
namespace {

// The rows that are sampled: as many as make sampledCells, within these bounds.
constexpr std::size_t sampledCells = 20'000;
constexpr std::size_t fewestSampledRows = 20;
constexpr std::size_t mostSampledRows = 1000;

/// A third value is enough to show that a column has more than two classes.
constexpr std::size_t rememberedValues = 3;
/// Fewer values than this may well all differ by chance.
constexpr std::size_t fewestIdentifierValues = 10;
/// A column with fractions is numeric until its texts outnumber its numbers by more than this factor.
constexpr std::size_t mostStrayTextsPerNumber = 10;

/// What the sampled cells of one column hold. Missing values are not counted.
struct Tally {
    std::size_t dates = 0;
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t points = 0;               ///< Numbers whose decimal mark can only be a point.
    std::size_t commas = 0;               ///< Numbers whose decimal mark can only be a comma.
    bool allWhole = true;                 ///< No number has a decimal mark.
    std::string ambiguousNumber;          ///< The last number such as "1,234".
    std::vector<std::size_t> hashes;      ///< One for each cell, to count the distinct values.
    std::vector<std::string> firstValues; ///< The first few that differ.

    void add(std::string_view cell) {
        const MarkEvidence evidence = markEvidence(cell);
        if (evidence != MarkEvidence::None || looksNumeric(cell)) {
            addNumber(cell, evidence);
        } else if (isMissingCategory(cell)) {
            return;
        } else {
            addText(cell);
        }

        if (firstValues.size() < rememberedValues && std::ranges::count(firstValues, cell) == 0) {
            firstValues.emplace_back(cell);
        }
        hashes.push_back(std::hash<std::string_view>()(cell));
    }

    void addNumber(std::string_view cell, MarkEvidence evidence) {
        ++numbers;
        allWhole = allWhole && evidence == MarkEvidence::None;
        if (evidence == MarkEvidence::Point) {
            ++points;
        } else if (evidence == MarkEvidence::Comma) {
            ++commas;
        } else if (evidence == MarkEvidence::Either && contains(cell, ',')) {
            ambiguousNumber = cell;
        }
    }

    void addText(std::string_view cell) {
        ++texts;
        if (isDate(cell)) {
            ++dates;
        }
    }
};

/// The decimal marks for which the table as a whole has evidence.
struct MarksSeen {
    bool point = false;
    bool comma = false;
};

MarksSeen marksSeenIn(const std::vector<Tally>& tallies, const Dialect& dialect, bool isSheet) {
    // A workbook stores its numbers with points, however the spreadsheet shows them.
    MarksSeen seen{.point = isSheet};
    bool hasAmbiguousNumber = false;
    for (const Tally& tally : tallies) {
        seen.point = seen.point || tally.points > 0;
        seen.comma = seen.comma || tally.commas > 0;
        hasAmbiguousNumber = hasAmbiguousNumber || !tally.ambiguousNumber.empty();
    }

    if (!seen.point && hasAmbiguousNumber && dialect.suggestedMark()) {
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

bool isIdentifierName(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    if (words.empty()) {
        return true;
    }
    const std::string& first = words.front().text;
    const std::string& last = words.back().text;

    // "column 3" is the name that a column without a header is given.
    if (first == "column" && isDigits(last)) {
        return true;
    }
    if (isOneOf(first, "unnamed|id") || isOneOf(last, "id|index|idx|key|row|rownames|no|nr|mrn|uid|pid|accession")) {
        return true;
    }
    const bool namesUnit = isOneOf(first, "patient|subject|participant|record|case|sample|hospital|nhs");
    return namesUnit && (words.size() == 1 || isOneOf(last, "number|num|code"));
}

/// The column's two values in ascending order. Empty if it has more or fewer.
std::vector<std::string> classesOf(const Tally& tally, const DataColumn& column) {
    if (tally.firstValues.size() != 2) {
        return {};
    }
    const auto sortKey = [&](const std::string& label) {
        std::optional<double> number;
        if (column.isNumeric) {
            number = parseNumber(label, column.mark);
        }
        return std::pair(number, label);
    };
    std::vector<std::string> classes = tally.firstValues;
    std::ranges::sort(classes, {}, sortKey);
    return classes;
}

std::size_t countDistinct(std::vector<std::size_t> hashes) {
    std::ranges::sort(hashes);
    return hashes.size() - std::ranges::unique(hashes).size();
}

bool isMostlyNumbers(const Tally& tally) {
    if (tally.numbers >= tally.texts) {
        return true;
    }
    // Categories may be "1", "2" and "3+", but not fractions: there, text such as "<5" is a stray value.
    return !tally.allWhole && mostStrayTextsPerNumber * tally.numbers >= tally.texts;
}

/// Fills in all but the column's name and decimal mark, which must be set already.
void describeValues(DataColumn& column, const Tally& tally, std::size_t sampledRows) {
    column.distinct = countDistinct(tally.hashes);
    column.isNumeric = isMostlyNumbers(tally);
    column.holdsDates = !column.isNumeric && 2 * tally.dates > tally.texts;
    column.classes = classesOf(tally, column);

    const std::size_t present = tally.hashes.size();
    const std::size_t usable = column.isNumeric ? tally.numbers : present;
    column.unusableShare = 1 - static_cast<double>(usable) / static_cast<double>(std::max<std::size_t>(sampledRows, 1));

    // Measurements all differ too, so numbers must also be whole and stand under a name such as "id".
    const bool allDiffer = column.distinct == present && column.distinct >= fewestIdentifierValues;
    if (allDiffer) {
        column.looksLikeIdentifier = !column.isNumeric || (tally.allWhole && isIdentifierName(column.name));
    }
}

} // namespace

bool isMissingCategory(std::string_view cell) {
    return isMissing(cell) && !isOneOf(lowerCase(cell), "none|nil");
}

void DataFile::describeColumns(std::optional<DecimalMark> mark) {
    const std::size_t wantedRows = std::clamp(sampledCells / columns_.size(), fewestSampledRows, mostSampledRows);
    std::vector<Tally> tallies(columns_.size());
    Rows rows(*this);
    std::size_t sampledRows = 0;
    for (; sampledRows < wantedRows && rows.next(); ++sampledRows) {
        const std::size_t width = std::min(columns_.size(), rows.cells().size());
        for (std::size_t column = 0; column < width; ++column) {
            tallies[column].add(rows.cells()[column]);
        }
    }

    const bool isSheet = grid_ != nullptr;
    const MarksSeen marksSeen = marksSeenIn(tallies, dialect_, isSheet);
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        DataColumn& column = columns_[index];
        if (mark) {
            column.mark = *mark;
        } else {
            detectDecimalMark(column, tallies[index], marksSeen);
        }
        describeValues(column, tallies[index], sampledRows);
    }
}

} // namespace ncv
