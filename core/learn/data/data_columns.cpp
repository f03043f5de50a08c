#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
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

struct Tally {
    std::size_t dates = 0;
    std::size_t numbers = 0;
    std::size_t texts = 0;
    std::size_t points = 0;
    std::size_t commas = 0;
    bool whole = true;
    std::string eitherWay;
    std::vector<std::size_t> hashes;
    std::vector<std::string> firstValues; ///< Up to three that differ.

    void add(std::string_view cell) {
        const MarkEvidence evidence = markEvidence(cell);
        const bool isNumber = evidence != MarkEvidence::None || looksNumeric(cell);
        if (!isNumber && isMissing(cell) && !isOneOf(lowerCase(cell), "none|nil")) {
            return;
        }
        ++(isNumber ? numbers : texts);
        dates += !isNumber && isDate(cell) ? 1U : 0U;
        if (firstValues.size() < 3 && std::ranges::count(firstValues, cell) == 0) {
            firstValues.emplace_back(cell);
        }
        points += evidence == MarkEvidence::Point ? 1U : 0U;
        commas += evidence == MarkEvidence::Comma ? 1U : 0U;
        whole = whole && evidence == MarkEvidence::None;
        eitherWay = evidence == MarkEvidence::Either && contains(cell, ',') ? std::string(cell) : eitherWay;
        hashes.push_back(std::hash<std::string_view>()(cell));
    }
};

bool isIdentifierName(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    if (words.empty() || (words.front().text == "column" && isDigits(words.back().text))) {
        return true; // It has no name of its own.
    }
    const bool namesUnit = isOneOf(words.front().text, "patient|subject|participant|record|case|sample|hospital|nhs");
    return isOneOf(words.back().text, "id|index|idx|key|row|rownames|no|nr|mrn|uid|pid|accession") ||
           isOneOf(words.front().text, "unnamed|id") ||
           (namesUnit && (words.size() == 1 || isOneOf(words.back().text, "number|num|code")));
}

std::vector<std::string> classesOf(const Tally& tally, const DataColumn& column) {
    std::vector<std::string> classes = tally.firstValues.size() == 2 ? tally.firstValues : std::vector<std::string>();
    std::ranges::sort(classes, {}, [&](const std::string& label) {
        return std::pair(column.isNumeric ? parseNumber(label, column.mark) : std::nullopt, label);
    });
    return classes;
}

} // namespace

void DataFile::describeColumns(std::optional<DecimalMark> mark) {
    const std::size_t sample = std::clamp<std::size_t>(20'000 / columns_.size(), 20, 1000);
    std::vector<Tally> tallies(columns_.size());
    Rows rows(*this);
    std::size_t sampled = 0;
    for (; sampled < sample && rows.next(); ++sampled) {
        for (std::size_t column = 0; column < std::min(columns_.size(), rows.cells().size()); ++column) {
            tallies[column].add(rows.cells()[column]);
        }
    }
    const auto any = [&](std::size_t Tally::* count) {
        return std::ranges::any_of(tallies, [&](const Tally& tally) { return tally.*count > 0; });
    };
    const bool pointsSeen = any(&Tally::points) || grid_;
    const bool commasSeen =
        any(&Tally::commas) || (!pointsSeen && dialect_.suggestedMark() &&
                                std::ranges::any_of(tallies, [](auto& t) { return !t.eitherWay.empty(); }));
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        Tally& tally = tallies[index];
        DataColumn& column = columns_[index];
        std::ranges::sort(tally.hashes);
        column.distinct = tally.hashes.size() - std::ranges::unique(tally.hashes).size();
        // Categories may be "1", "2" and "3+", but not fractions: there, text such as "<5" is a stray value.
        column.isNumeric = tally.numbers >= tally.texts || (!tally.whole && 10 * tally.numbers >= tally.texts);
        const bool usesCommas = tally.commas > tally.points || (tally.points == 0 && commasSeen && !pointsSeen);
        column.mark = mark.value_or(usesCommas ? DecimalMark::Comma : DecimalMark::Point);
        column.ambiguousNumber =
            !mark && tally.points + tally.commas == 0 && pointsSeen == commasSeen ? tally.eitherWay : "";
        column.holdsDates = !column.isNumeric && 2 * tally.dates > tally.texts;
        column.classes = classesOf(tally, column);
        const std::size_t usable = column.isNumeric ? tally.numbers : tally.hashes.size();
        column.unusableShare = 1 - static_cast<double>(usable) / static_cast<double>(std::max<std::size_t>(sampled, 1));
        const bool allDiffer = column.distinct == tally.hashes.size() && column.distinct >= 10;
        column.looksLikeIdentifier = allDiffer && (!column.isNumeric || (isIdentifierName(column.name) && tally.whole));
    }
}

} // namespace ncv
