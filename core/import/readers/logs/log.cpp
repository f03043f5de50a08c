#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"
#include "core/import/readers/logs/log_table.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// A line of two or more column names and no numbers: the numbers below it are a table.
bool isHeaderLine(std::string_view line) {
    if (line.find_first_of("=:") != std::string_view::npos) {
        return false;
    }

    std::string spaced(line);
    std::ranges::replace_if(spaced, [](char c) { return contains(",;\t|\"", c); }, ' ');
    std::size_t words = 0;
    std::size_t knownWords = 0;
    for (const std::string_view word : split(spaced, ' ')) {
        if (word.empty()) {
            continue;
        }
        if (looksNumeric(word)) {
            return false;
        }
        ++words;
        if (understand(word).topic > Topic::Index) {
            ++knownWords;
        }
    }

    const bool isMostlyKnown = 2 * knownWords > words;
    const bool hasColumns = contains(line, "  ") || line.find_first_of(",;\t") != std::string_view::npos;
    return knownWords >= 2 && isMostlyKnown && hasColumns;
}

/// "Fold 1: 0.85", where the fold is all that labels the number.
bool hasFoldAndOneBareFraction(const LogLine& line) {
    return line.bareFractions == 1 && line.about(Topic::Fold) != nullptr;
}

/// How many lines give a value this label, summaries aside.
std::ptrdiff_t countLinesWithLabel(std::span<const LogLine> lines, const std::string& label) {
    return std::ranges::count_if(lines, [&](const LogLine& line) {
        return !line.isSummary && std::ranges::count(line.values, label, &LabelledValue::label) > 0;
    });
}

/// Whether each fold is named below its values rather than above them. A score or hyperparameter then stands before
/// the first fold's name, and once in each gap between two names.
bool foldsAreNamedLast(std::span<const LogLine> lines) {
    constexpr std::ptrdiff_t longestBlock = 30; // How many lines before the first name may belong to its fold.

    const auto firstName = std::ranges::find_if(lines, foldIn);
    if (firstName == lines.end()) {
        return false;
    }
    const auto afterLastName = std::find_if(lines.rbegin(), lines.rend(), foldIn).base();
    const std::span<const LogLine> namedPart(firstName, afterLastName);
    const std::ptrdiff_t gaps = std::ranges::count_if(namedPart, foldIn) - 1;
    if (gaps == 0) {
        return false;
    }

    const auto comesOncePerGap = [&](const LabelledValue& value) {
        const bool belongsToFold =
            value.topic == Topic::Score || value.topic == Topic::Params || value.topic == Topic::Parameter;
        return belongsToFold && countLinesWithLabel(namedPart, value.label) == gaps;
    };
    const std::ptrdiff_t blockLength = std::min(firstName - lines.begin(), longestBlock);
    const std::span<const LogLine> firstBlock(firstName - blockLength, firstName);
    return std::ranges::any_of(firstBlock,
                               [&](const LogLine& line) { return std::ranges::any_of(line.values, comesOncePerGap); });
}

/// Copies each fold's name to the lines of values above it, so that the log reads as if folds were named first.
void copyFoldNamesUp(std::vector<LogLine>& lines) {
    std::optional<LabelledValue> foldBelow;
    for (std::size_t index = lines.size(); index-- > 0;) {
        LogLine& line = lines[index];
        const bool isOnlyContext = std::ranges::all_of(line.values, isContext, &LabelledValue::topic);
        if (const LabelledValue* fold = foldIn(line)) {
            foldBelow = *fold;
        } else if (foldBelow && !line.isSummary && !isOnlyContext) {
            line.values.push_back(*foldBelow);
        }

        // Words beside the name, as in "Fold 1 complete", are not a model's.
        if (foldIn(line) != nullptr && std::ranges::none_of(line.values, givesScore)) {
            line.subject.clear();
        }
    }
}

} // namespace

bool looksLikeLog(std::string_view text) {
    constexpr std::size_t mostScoresInTitle = 2; // A title above a table's header may hold a number or two.
    const auto isNumericScore = [](const LabelledValue& value) {
        return givesScore(value) && looksNumeric(value.value);
    };

    LogLineParser parser;
    std::size_t labelled = 0;
    std::size_t bare = 0;
    for (const std::string_view sample : sampleLines(text)) {
        if (labelled <= mostScoresInTitle && isHeaderLine(sample)) {
            return false;
        }

        const LogLine line = parser.parse(sample);
        const auto scores = static_cast<std::size_t>(std::ranges::count_if(line.values, isNumericScore));
        if (scores == 0 && hasFoldAndOneBareFraction(line) && contains(sample, ':')) {
            ++labelled;
        } else {
            labelled += scores;
            bare += line.bareFractions;
        }
    }
    return labelled > bare;
}

std::optional<Grid> readLog(std::string_view text) {
    constexpr std::size_t linesPerCancellationCheck = 1024;
    if (!looksLikeLog(text)) {
        return std::nullopt;
    }

    LogLineParser parser;
    std::vector<LogLine> lines;
    for (const std::string_view source : split(text, '\n')) {
        if (lines.size() % linesPerCancellationCheck == 0) {
            refuseIfCancelled();
        }
        LogLine& line = lines.emplace_back(parser.parse(source));
        if (hasFoldAndOneBareFraction(line) && std::ranges::none_of(line.values, givesScore)) {
            line.values.push_back({"score", line.lastBareFraction, Topic::Score});
        }
    }

    if (foldsAreNamedLast(lines)) {
        copyFoldNamesUp(lines);
    }
    return tableOfLog(lines);
}

} // namespace ncv
