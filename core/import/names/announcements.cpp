#include "core/import/names/announcements.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// These may open an announcement.
constexpr std::string_view announcingWords =
    "training|fitting|running|evaluating|testing|tuning|processing|starting|start|validating|cross-validating|scoring|"
    "building|performing|optimizing|optimising|now|results|result|scores|evaluation";
/// These may stand around the name in an announcement.
constexpr std::string_view procedureWords =
    "for|of|on|with|using|the|model|models|algorithm|nested|outer|cv|cross-validation|cross|validation|grid|search|"
    "hyperparameter|hyperparameters|fold|folds|k-fold|data|set|test|final|best";
/// These may close any heading.
constexpr std::string_view outcomeWords = "results|result|fold|finished|done|complete|completed|started|for|of|on";

/// A line with one of these tells of a file, as in "Saving model", and names no model.
constexpr std::string_view fileWords = "saving|saved|loading|loaded|restoring|restored";

std::string_view withoutRules(std::string_view text) {
    constexpr std::string_view ascii = "#=-*:>.~ \t";
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        text.remove_prefix(std::min(text.find_first_not_of(ascii), text.size()));
        text = text.substr(0, text.find_last_not_of(ascii) + 1);
        for (const std::string_view rule : {"…", "─", "═", "━", "—"}) {
            if (text.starts_with(rule)) {
                text.remove_prefix(rule.size());
            }
            if (text.ends_with(rule)) {
                text.remove_suffix(rule.size());
            }
        }
    }
    return text;
}

std::string_view withoutEnclosure(std::string_view name) {
    for (const std::string_view pair : {"[]", "''", "\"\""}) {
        if (name.size() > pair.size() && name.front() == pair.front() && name.find(pair.back(), 1) == name.size() - 1) {
            return trim(name.substr(1, name.size() - pair.size()));
        }
    }
    return name;
}

/// In UTF-8, emoji, arrows and ticks start with one of two bytes, which the letters of common scripts do not.
bool isPictogram(std::string_view word) {
    return contains("\xE2\xF0", word.front()) && std::ranges::none_of(word, isLetter);
}

std::vector<std::string_view> headingWords(std::string_view heading) {
    std::vector<std::string_view> words = splitAtAny(withoutEnclosure(withoutRules(withoutLoggerPrefix(heading))), " ");
    if (!words.empty() && isPictogram(words.front())) {
        words.erase(words.begin());
    }
    return words;
}

bool isAmong(std::string_view word, std::string_view list) {
    return isOneOf(lowerCase(withoutRules(word)), list);
}

bool describesProcedure(std::string_view word) {
    const bool countsFolds = isDigit(word.front()) && lowerCase(word).ends_with("-fold");
    return countsFolds || withoutRules(word).empty() || isAmong(word, announcingWords) ||
           isAmong(word, procedureWords) || isAmong(word, outcomeWords);
}

/// "Training accuracy" and "Validation set" name a score or the rows, and announce nothing.
bool announces(std::span<const std::string_view> words) {
    if (words.size() < 2 || !isAmong(words.front(), announcingWords)) {
        return false;
    }
    return words.size() > 2 || !(namesOnlyMetric(words[1]) || isAmong(words[1], "set|data|scores|score|results"));
}

bool isListOfNumbers(std::string_view text) {
    return std::ranges::all_of(splitAtAny(text, " "), looksNumeric);
}

/// The "5 fold" of "CNN 5 fold" may be all that tells it from "CNN 10 fold".
bool endsInFoldCount(std::span<const std::string_view> words) {
    return words.size() > 2 && isAmong(words.back(), "fold") && isDigits(words[words.size() - 2]);
}

} // namespace

bool isAnnouncement(std::string_view heading) {
    return announces(headingWords(heading));
}

std::string nameInHeading(std::string_view heading) {
    const std::vector<std::string_view> all = headingWords(heading);
    std::span<const std::string_view> words = all;
    const bool isSentence = announces(words);
    while (isSentence && !words.empty() && describesProcedure(words.front())) {
        words = words.subspan(1);
    }
    while (!words.empty() && !endsInFoldCount(words) &&
           (isSentence ? describesProcedure(words.back()) : isAmong(words.back(), outcomeWords))) {
        words = words.first(words.size() - 1);
    }
    if (words.empty()) {
        return "";
    }

    std::string_view name(words.front().data(), words.back().data() + words.back().size());
    const std::size_t colon = name.find(':');
    if (colon != std::string_view::npos && understand(name.substr(0, colon)).topic == Topic::Model) {
        name.remove_prefix(colon + 1);
    }
    return std::string(withoutEnclosure(withoutRules(name)));
}

bool mayNameModel(std::string_view name) {
    constexpr std::size_t longestName = 120;
    return name.size() <= longestName && !std::ranges::all_of(splitAtAny(name, " "), describesProcedure) &&
           !namesOnlyMetric(name) && !partNamed(name) && !contains(name, "/step") && !isSummaryLabel(name) &&
           !isListOfNumbers(name) && !wordsOf(name).empty() && !hasAnyWord(name, fileWords);
}

std::string nameInFirstHeading(std::string_view text) {
    bool isFirst = true;
    for (const std::string_view line : sampleLines(text)) {
        const std::string name = nameInHeading(line);
        const bool isBareTitle = std::exchange(isFirst, false) &&
                                 name.find_first_of(",;:|\t=[{") == std::string::npos && !contains(name, "  ") &&
                                 !foldMentionedIn(name) && understand(name).topic == Topic::Unknown;
        const bool isSetOff =
            contains("#=*", trim(line).front()) || trim(line).starts_with("--") || isAnnouncement(line);
        if ((isSetOff || isBareTitle) && mayNameModel(name) && !labelNumber(name)) {
            return name;
        }
    }
    return "";
}

} // namespace ncv::inline import
