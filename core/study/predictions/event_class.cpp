#include "core/study/predictions/event_class.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <string_view>

namespace ncv::inline study {
namespace {

constexpr std::string_view denials = "no|non|not|none|never|without|free|negative|neg|absent|false|nein|n";
constexpr std::string_view affirmations = "yes|positive|pos|present|true|ja|oui|y";
constexpr std::string_view uneventfulStates =
    "control|controls|ctrl|ctl|hc|healthy|normal|benign|alive|living|survived|survivor|censored|wt|wildtype|legit|"
    "legitimate|genuine|ham|intact";
constexpr std::string_view events =
    "case|cases|patient|patients|event|disease|diseased|sick|ill|affected|abnormal|malignant|cancer|tumor|tumour|dead|"
    "died|death|deceased|relapse|recurrence|infected|mutant|mutated|fraud|spam|default|churn|fault|faulty|defect|"
    "defective|anomaly|attack";

/// What a label says about the event, from the least likely positive class to the most.
enum class LabelSense { Denied, Uneventful, Neutral, Event, Affirmed };

/// "nonresponder" beside "responder", and "unaffected" beside "affected".
bool negates(std::string_view label, std::string_view other) {
    const std::string key = spellingKey(label);
    const std::string otherKey = spellingKey(other);
    return key.ends_with(otherKey) && isOneOf(key.substr(0, key.size() - otherKey.size()), "non|no|not|un");
}

LabelSense senseOf(std::string_view label, std::string_view other) {
    const bool endsInMinus = label.ends_with('-') || label.ends_with("−") || label.ends_with("-ve");
    if (hasAnyWord(label, denials) || endsInMinus || negates(label, other)) {
        return LabelSense::Denied;
    }
    if (hasAnyWord(label, affirmations) || label.ends_with('+') || label.ends_with("+ve")) {
        return LabelSense::Affirmed;
    }
    if (hasAnyWord(label, uneventfulStates)) {
        return LabelSense::Uneventful;
    }
    return hasAnyWord(label, events) ? LabelSense::Event : LabelSense::Neutral;
}

} // namespace

std::string usualPositiveClass(std::span<const std::string> classes) {
    const std::string& lesser = classes.front();
    const std::string& greater = classes.back();
    const auto [low, high] = std::minmax({senseOf(lesser, greater), senseOf(greater, lesser)});
    // "not healthy" beside "healthy" denies that nothing happened.
    const bool deniesUneventful = low == LabelSense::Denied && high == LabelSense::Uneventful;
    const LabelSense ofEvent = deniesUneventful ? low : high;
    return senseOf(greater, lesser) == ofEvent ? greater : lesser;
}

} // namespace ncv::inline study
