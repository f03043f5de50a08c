#include "core/import/names/data_set_words.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <set>

namespace ncv::inline import {
namespace {

bool namesDataSet(std::string_view name) {
    std::vector<std::string> stems;
    for (const Word& word : wordsOf(name)) {
        stems.push_back(word.text.substr(0, word.text.find_last_not_of("0123456789") + 1));
    }
    std::erase_if(stems, [](const std::string& stem) { return isOneOf(stem, "uci|openml|results|scores|cv"); });
    if (stems.empty() || mentionsLearner(name)) {
        return false;
    }
    // "Data 2" and "set A", but not "data augmentation".
    const bool isOnlyNumbered = std::ranges::all_of(
        stems | std::views::drop(1), [](const std::string& stem) { return stem.size() <= 2 || stem == "set"; });
    const bool callsItselfOne = stems.front() == "dataset" ||
                                (isOnlyNumbered && isOneOf(stems.front(), "set|data|ds|task|problem|benchmark|corpus"));
    return callsItselfOne || isOneOf(stems.front(), words::dataSets);
}

bool holdsForHalf(const std::vector<std::string>& names, bool (*holds)(std::string_view)) {
    const std::set<std::string_view> distinct(names.begin(), names.end());
    const auto count = static_cast<std::size_t>(std::ranges::count_if(distinct, holds));
    // Among many names, a handful of well-known ones is as telling.
    constexpr std::size_t handful = 5;
    return count >= 2 && (2 * count >= distinct.size() || count >= handful);
}

} // namespace

bool nameDataSets(const std::vector<std::string>& names) {
    return holdsForHalf(names, namesDataSet);
}

bool nameLearners(const std::vector<std::string>& names) {
    return holdsForHalf(names, mentionsLearner);
}

bool namesTally(std::string_view name) {
    const std::vector<Word> all = wordsOf(name);
    const std::string letters = lettersOf(all);
    const auto isTally = [](const Word& word) { return isOneOf(word.text, words::tallies); };
    // "Rank SVM" and "Low-rank" are models.
    const auto goesWithTally = [&](const Word& word) {
        return isTally(word) || isSummaryLabel(word.text) || isOneOf(word.text, "no|of|num|number|n|test|p|value|vs");
    };
    return (name.starts_with('#') && isOneOf(letters, "best|first|top1")) || isOneOf(letters, words::tallies) ||
           isOneOf(letters, "wlt|wdl|winloss|wintieloss|winlosstie") ||
           (std::ranges::any_of(all, isTally) && std::ranges::all_of(all, goesWithTally));
}

bool isOnlyArrowed(std::string_view name) {
    return (contains(name, "↓") || contains(name, "↑")) && understand(name).topic == Topic::Unknown;
}

std::string withoutDataSetLabel(const std::string& title) {
    const std::size_t colon = title.find(':');
    if (colon == std::string::npos || understand(title.substr(0, colon)).topic != Topic::DataSet) {
        return title;
    }
    return std::string(trim(std::string_view(title).substr(colon + 1)));
}

} // namespace ncv::inline import
