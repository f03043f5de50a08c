#include "core/study/metrics/entries.h"

#include "core/study/metrics/metric.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace ncv::inline study {
namespace {

constexpr std::size_t mostWordsInSpelling = 6;
/// After one of these, an ambiguous spelling is a metric: "valid_l2", "regr.bias".
constexpr std::string_view scoreOpeners =
    "test|testing|val|valid|validation|eval|train|training|cv|agg|oof|outer|holdout|classif|regr|surv";
constexpr std::string_view scoreClosers = "score|scores|mean|std|stdv|sd";
/// Entries whose names also stand in those of settings and counts.
constexpr std::string_view everydayIds =
    "loss|error|errorrate|map|dice|diceloss|focalloss|huberloss|l1|l2|kldivergence";
/// Next to an everyday name, these make it no score: "n_errors", "feature_map", "loss_weight".
constexpr std::string_view settingOpeners = "n|num|number|lambda|split|feature|heat|use";
constexpr std::string_view settingClosers =
    "count|counts|weight|weights|fn|func|function|type|name|size|scale|alpha|gamma|lambda|smooth|tol|tolerance";

bool endsInPartOrSpread(std::span<const Word> words) {
    // "rmse_cv" is the RMSE of a part, and "max_se" a spread, though "rmsecv" and "maxse" are metrics.
    return words.size() > 1 && isOneOf(words.back().text, "cv|se|sd");
}

const KnownMetric* entryOfPlural(std::string spelling) {
    if (spelling.ends_with("ies")) {
        spelling.replace(spelling.size() - 3, 3, "y");
    } else if (spelling.ends_with("sses")) {
        spelling.resize(spelling.size() - 2);
    } else if (spelling.ends_with('s')) {
        spelling.pop_back();
    } else {
        return nullptr;
    }

    const KnownMetric* entry = entrySpelled(spelling);
    // With an s, these are other words.
    if (!entry || isAmbiguousSpelling(spelling) || isOneOf(spelling, "spec|rec|map|ce")) {
        return nullptr;
    }
    return entry;
}

/// "F0.25", which is split into words at its point.
bool isDecimalFBeta(std::span<const Word> words) {
    return words.size() == 2 && words[0].text == "f0" && isDigits(words[1].text) && words[1].begin == words[0].end + 1;
}

bool isAmbiguous(std::span<const Word> matched) {
    return matched.size() == 1 && isAmbiguousSpelling(matched.front().text);
}

/// The longest metric that starts at this word.
std::optional<MetricMatch> matchAt(std::span<const Word> words, std::size_t first) {
    for (std::size_t count = std::min(mostWordsInSpelling, words.size() - first); count > 0; --count) {
        const std::span<const Word> run = words.subspan(first, count);
        if (const KnownMetric* entry = entryNamed(run)) {
            return MetricMatch{*entry, first, count};
        }
        if (isDecimalFBeta(run)) {
            return MetricMatch{*entrySpelled("fbeta"), first, count};
        }
    }
    return std::nullopt;
}

bool isBareLoss(const MetricMatch& match) {
    return isOneOf(idOf(match.metric), "loss|error");
}

/// Of two metrics in one name, what the name is of.
MetricMatch combined(std::span<const Word> words, const MetricMatch& earlier, const MetricMatch& later) {
    const bool areNeighbours =
        later.first == earlier.first + earlier.count && words[later.first].begin <= words[later.first - 1].end + 1;
    if (areNeighbours && (isBareLoss(earlier) || isBareLoss(later))) {
        // "MSE loss" only restates a loss, and "AUC loss" makes one.
        const MetricMatch& specific = isBareLoss(later) ? earlier : later;
        const KnownMetric& metric =
            specific.metric.direction == Direction::Lower ? specific.metric : *entrySpelled("loss");
        return {metric, earlier.first, earlier.count + later.count};
    }
    // In "auc_graft_loss", the last word belongs to the target.
    if (isBareLoss(later)) {
        return earlier;
    }
    if (later.count != earlier.count) {
        return later.count > earlier.count ? later : earlier;
    }
    const bool areBothLosses =
        earlier.metric.direction == Direction::Lower && later.metric.direction == Direction::Lower;
    return areBothLosses ? earlier : later;
}

std::optional<MetricMatch> findUnambiguous(std::span<const Word> words) {
    std::optional<MetricMatch> best;
    std::size_t first = 0;
    while (first < words.size()) {
        // What follows is a condition, as in "precision_at_recall".
        if (best && words[first].text == "at") {
            break;
        }
        const auto match = matchAt(words, first);
        if (!match || isAmbiguous(words.subspan(first, match->count))) {
            ++first;
            continue;
        }
        best = best ? combined(words, *best, *match) : *match;
        first += match->count;
    }
    return best;
}

/// The last word that counts, if it is an ambiguous spelling.
std::optional<MetricMatch> findAmbiguous(std::span<const Word> words) {
    while (!words.empty() && (isOneOf(words.back().text, scoreClosers) || isDigits(words.back().text))) {
        words = words.first(words.size() - 1);
    }
    if (words.empty()) {
        return std::nullopt;
    }
    return matchAt(words, words.size() - 1);
}

/// Whether the words end in one that announces a score, as LightGBM's "valid_0's" does.
bool announcesScore(std::span<const Word> words) {
    while (!words.empty() && (words.back().text == "s" || isDigits(words.back().text))) {
        words = words.first(words.size() - 1);
    }
    return !words.empty() && isOneOf(words.back().text, scoreOpeners);
}

bool namesSettingOrCount(std::span<const Word> words, const MetricMatch& match) {
    if (!isOneOf(idOf(match.metric), everydayIds)) {
        return false;
    }
    if (match.first > 0 && isOneOf(words[match.first - 1].text, settingOpeners)) {
        return true;
    }
    const std::size_t next = match.first + match.count;
    if (next == words.size()) {
        return false;
    }
    // This is what tidymodels calls XGBoost's gamma.
    const bool isLossReduction = words[next - 1].text == "loss" && words[next].text == "reduction" && match.count == 1;
    return isLossReduction || isOneOf(words[next].text, settingClosers);
}

} // namespace

const KnownMetric* entryNamed(std::span<const Word> words) {
    if (words.empty() || endsInPartOrSpread(words)) {
        return nullptr;
    }
    const std::string spelling = lettersOf(words);
    if (const KnownMetric* entry = entrySpelled(spelling)) {
        return entry;
    }
    // An s that stands alone is a unit, as in "MAE (s)".
    return words.back().text == "s" ? nullptr : entryOfPlural(spelling);
}

std::optional<MetricMatch> findMetric(std::span<const Word> words) {
    if (const auto match = findUnambiguous(words)) {
        return namesSettingOrCount(words, *match) ? std::nullopt : match;
    }
    const auto match = findAmbiguous(words);
    return match && announcesScore(words.first(match->first)) ? match : std::nullopt;
}

std::optional<MetricMatch> findMetricInItsName(std::span<const Word> words) {
    const auto match = findUnambiguous(words);
    return match ? match : findAmbiguous(words);
}

bool isLossOfScore(std::span<const Word> matched) {
    if (matched.size() < 2 || entryNamed(matched)) {
        return false;
    }
    const auto isScore = [](const KnownMetric* entry) { return entry && entry->direction == Direction::Higher; };
    return isScore(entryNamed(matched.first(matched.size() - 1))) || isScore(entryNamed(matched.subspan(1)));
}

} // namespace ncv::inline study
