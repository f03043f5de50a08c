#include "core/import/readers/logs/log_line.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>

namespace ncv {

const LabelledValue* LogLine::about(Topic topic) const {
    const auto found = std::ranges::find(values, topic, &LabelledValue::topic);
    return found == values.end() ? nullptr : &*found;
}

bool givesScore(const LabelledValue& value) {
    if (value.topic == Topic::Unknown) {
        return contains(value.value, '.') && looksNumeric(value.value);
    }
    return value.topic == Topic::Score;
}

const LabelledValue* foldIn(const LogLine& line) {
    const LabelledValue* fold = line.about(Topic::Fold);
    if (fold == nullptr || lowerCase(fold->label).ends_with("folds")) {
        return nullptr;
    }
    return fold;
}

bool hasScore(const LogLine& line) {
    return std::ranges::any_of(line.values, givesScore);
}

std::string patternOf(const LogLine& line) {
    std::string pattern = line.subject;
    for (const LabelledValue& value : line.values) {
        if (givesScore(value) || value.topic == Topic::Spread) {
            pattern += cat('\n', value.label);
        }
    }
    return pattern;
}

bool isContext(Topic topic) {
    return topic == Topic::Model || topic == Topic::Repeat || topic == Topic::DataSet || topic == Topic::MetricName ||
           topic == Topic::Counter;
}

void setAside(LogLine& line, LogLineKind kind) {
    line.kind = kind;
    line.values.clear();
}

bool isBestOfValidation(const LabelledValue& value, NameCache& meaning) {
    return meaning(value.label).part == Part::Validation && contains(lowerCase(value.label), "best");
}

} // namespace ncv
