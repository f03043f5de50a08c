#include "core/learn/data/column_names.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <array>
#include <vector>

namespace ncv::inline learn {
namespace {

constexpr std::string_view unitWords =
    "patient|subject|subj|participant|person|individual|animal|mouse|donor|family|household|customer|user|speaker";
constexpr std::string_view idWords = "id|pid|sid|mrn|eid|ptid|patid|patientid|subjectid|subjid|usubjid|userid";
constexpr std::string_view codeWords = "code|type|category|cat|kind";
constexpr std::string_view codedThings =
    "site|hospital|centre|center|clinic|ward|region|state|county|country|district|zip|zipcode|postcode|"
    "race|ethnicity|batch|scanner|icd|aetiology|etiology|cause";
constexpr std::string_view eventWords =
    "status|event|death|dead|died|deceased|mortality|vital|fstat|fustat|relapse|recurrence|recur|"
    "progression|failure|delta|os|pfs|dfs|rfs|efs|dss|cens|censor|censored|censoring";
constexpr std::string_view timeWords =
    "time|times|day|days|week|weeks|month|months|year|years|yrs|duration|period|length";
constexpr std::string_view followUpWords = "futime|fu|follow|followup|lenfol|survtime|stime|rfstime|tte|surv|survival";
constexpr std::string_view linkingWords = "to|until|in|of|up|last|overall|free|disease|or|contact";

} // namespace

bool namesUnit(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    if (words.empty() || (isOneOf(words.back().text, idWords) && !hasAnyWord(words, codeWords))) {
        return !words.empty();
    }
    return isOneOf(words.front().text, unitWords) &&
           (words.size() == 1 || (words.size() == 2 && isOneOf(words.back().text, "no|nr|num|number|code|name")));
}

bool namesCodes(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    const bool counts = hasAnyWord(words, "n|num|number|count|per|days|size");
    return namesUnit(name) || (!words.empty() && !counts &&
                               (isOneOf(words.back().text, codeWords) || isOneOf(words.back().text, idWords) ||
                                isOneOf(words.back().text, codedThings)));
}

std::string categoryKey(std::string_view level) {
    std::string key = spellingKey(level);
    for (const std::string_view word : {"male", "female", "yes", "no"}) {
        if (key == word.substr(0, 1)) {
            return std::string(word);
        }
    }
    return key;
}

bool namesEvent(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    // "marital status" is none.
    const bool isOtherStatus =
        words.size() > 1 && !hasAnyWord(words, followUpWords) && hasAnyWord(words, "status") &&
        std::ranges::count_if(words, [](const Word& word) { return isOneOf(word.text, eventWords); }) == 1;
    return hasAnyWord(words, eventWords) && !isOtherStatus;
}

bool namesCensoring(std::string_view name) {
    return hasAnyWord(wordsOf(name), "cens|censor|censored|censoring");
}

TimeSense timeSenseOf(std::string_view name) {
    const std::vector<Word> words = wordsOf(name);
    const auto isKnown = [](const Word& word) {
        return std::ranges::any_of(std::array{timeWords, followUpWords, eventWords, linkingWords},
                                   [&](std::string_view list) { return isOneOf(word.text, list); });
    };
    if (words.empty() || !std::ranges::all_of(words, isKnown)) {
        return TimeSense::None;
    }
    if (hasAnyWord(words, followUpWords) || hasAnyWord(words, "os|pfs|dfs|rfs|efs|dss") ||
        (hasAnyWord(words, timeWords) && hasAnyWord(words, eventWords))) {
        return TimeSense::FollowUp;
    }
    // A lone "year" or "month" is a date.
    return hasAnyWord(words, "time|times|days|week|weeks|months|years|yrs|duration") ? TimeSense::AnyTime
                                                                                     : TimeSense::None;
}

bool isNamedAfter(std::string_view name, std::string_view target) {
    std::vector<Word> telling = wordsOf(target);
    std::erase_if(telling, [](const Word& word) {
        return isOneOf(word.text,
                       "total|final|overall|score|value|is|has|flag|log|bin|binary|class|label|group|column");
    });
    const std::vector<Word> own = wordsOf(name);
    return !telling.empty() && !isDigits(telling.front().text) &&
           std::ranges::all_of(telling, [&](const Word& word) { return contains(own, word.text, &Word::text); });
}

} // namespace ncv::inline learn
