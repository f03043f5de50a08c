#include "core/import/readers/logs/score_dicts.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

std::string_view prefixFor(Part part) {
    switch (part) {
    case Part::Validation:
        return "val ";
    case Part::Test:
        return "test ";
    case Part::Outer:
        return "outer ";
    case Part::CrossValidation:
        return "cv ";
    case Part::Inner:
        return "inner ";
    case Part::Train:
        return "train ";
    case Part::Unstated:
        break;
    }
    return "";
}

/// "l2" alone is more often a penalty than a loss, and two underscores lead to the parameter of a pipeline's step.
bool namesSetting(const std::string& key) {
    const bool isPenalty = isOneOf(lowerCase(key), "l1|l2");
    return isPenalty || contains(key, "__") || (isUsualHyperparameter(key) && lowerCase(key) != "loss");
}

/// One with a "support" is about a single class. The best candidate of a search has its settings beside its score.
bool isDictOfScores(const Literal& dict, bool isCalledBest, NameCache& meaning) {
    std::size_t scores = 0;
    std::size_t settings = 0;
    for (const Literal& item : dict.items) {
        const std::string key = literalText(item.key);
        if (key == "support") {
            return false;
        }
        const ColumnName& name = meaning(key);
        const bool namesScore = name.topic == Topic::Score && (!name.metric.empty() || name.extra.empty());
        if (namesSetting(key)) {
            ++settings;
        } else if (namesScore && item.kind == Literal::Kind::Scalar && looksNumeric(item.source)) {
            ++scores;
        }
    }
    return scores > 0 && settings <= (isCalledBest ? 0 : scores);
}

/// Lists and further dicts are left to the audit. A score takes on the part of the heading, unless it names its own.
void addItems(std::vector<LabelledValue>& values, const Literal& dict, const std::string& owner, Part part,
              NameCache& meaning) {
    for (const Literal& item : dict.items) {
        std::string label = literalText(item.key);
        const Topic topic = meaning(label).topic;
        if (topic == Topic::Score && !owner.empty()) {
            label = cat(owner, " ", label);
        }
        if (topic == Topic::Score && meaning(label).part == Part::Unstated) {
            label = cat(prefixFor(part), label);
        }
        if (item.kind == Literal::Kind::Scalar || topic == Topic::Params) {
            values.push_back({.label = std::move(label), .value = literalText(item.source)});
        }
    }
}

} // namespace

std::vector<LabelledValue> resultsInDict(const Literal& dict, const std::string& heading, NameCache& meaning) {
    if (meaning(heading).topic == Topic::Params) {
        return {};
    }
    const Part part = meaning(heading).part;
    const bool isCalledBest = contains(lowerCase(heading), "best");
    const auto holdsScores = [&](const Literal& item) { return isDictOfScores(item, isCalledBest, meaning); };

    std::vector<LabelledValue> values;
    if (holdsScores(dict)) {
        addItems(values, dict, "", part, meaning);
    } else if (std::ranges::all_of(dict.items, holdsScores)) {
        for (const Literal& item : dict.items) {
            addItems(values, item, literalText(item.key), part, meaning);
        }
    }
    return values;
}

} // namespace ncv
