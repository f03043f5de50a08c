#include "core/import/audit/dismissed_series.h"

#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/audit/score_profile.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// With fewer folds, a pair such as an interval would pass for a series.
constexpr std::size_t leastFolds = 3;

/// A name of several words, such as "ci_lower", says more than a model's name would by chance.
bool restsOnOneWord(const Dismissal& dismissal) {
    const OmissionReason reason = dismissal.reason;
    if (reason != OmissionReason::Setting && reason != OmissionReason::Spread && reason != OmissionReason::Summary) {
        return false;
    }
    const std::vector<Word> words = wordsOf(dismissal.label);
    const bool namesCutoffs = words.size() == 1 && isOneOf(words.front().text, "threshold|thresholds|cutoff|cutoffs");
    return (words.size() <= 1 && !namesCutoffs) || isUsualHyperparameter(dismissal.label);
}

} // namespace

std::vector<Excerpt> dismissedSeries(const std::vector<Dismissal>& dismissals, const Study& study) {
    std::map<std::pair<OmissionReason, std::string_view>, std::vector<Excerpt>> groups;
    for (const Dismissal& dismissal : dismissals) {
        if (restsOnOneWord(dismissal)) {
            std::vector<Excerpt>& numbers = groups[{dismissal.reason, dismissal.label}];
            forEachToken(dismissal.excerpt.text, [&](std::string_view token, std::size_t /*linesDown*/) {
                numbers.push_back({std::string(token), dismissal.excerpt.origin});
            });
        }
    }
    const std::size_t folds = study.models.front().folds.size();
    std::erase_if(groups, [&](const auto& group) { return folds < leastFolds || group.second.size() != folds; });
    if (groups.empty()) {
        return {};
    }

    const ScoreProfile profile(study);
    const auto isNewScore = [&](const Excerpt& excerpt) {
        const auto number = PrintedNumber::read(excerpt.text);
        return number && !isDigits(excerpt.text) && profile.resemblesScores(*number);
    };
    const auto isKnown = [&](const Excerpt& excerpt) {
        const PrintedNumber number = *PrintedNumber::read(excerpt.text);
        return profile.isSummary(number) || profile.isScore(number);
    };
    for (const auto& [name, numbers] : groups) {
        const bool varies = std::ranges::count(numbers, numbers.front().text, &Excerpt::text) < std::ssize(numbers);
        const bool isOneList = numbers.back().origin.line - numbers.front().origin.line < folds;
        if (varies && isOneList && std::ranges::all_of(numbers, isNewScore) && std::ranges::none_of(numbers, isKnown)) {
            return numbers;
        }
    }
    return {};
}

} // namespace ncv
