#pragma once

#include "core/import/names/vocabulary.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

struct LabelledValue {
    std::string label;
    std::string value;
    Topic topic = Topic::Unknown;
};

/// What one line of a log says.
struct LogLine {
    std::vector<LabelledValue> values;
    std::string subject;           ///< Words that label no value, such as the "SVM" of "SVM | acc=0.9".
    std::size_t bareFractions = 0; ///< Numbers with decimals that no label claims.
    std::string lastBareFraction;
    bool sumsUp = false;     ///< It has a mean, or a value with its spread.
    bool isProgress = false; ///< It is about an epoch or an inner fold.

    const LabelledValue* about(Topic topic) const;
};

bool givesScore(const LabelledValue& value);
/// Null if the line names no fold. "Folds: 5" is a setting.
const LabelledValue* foldIn(const LogLine& line);
/// Whether a value holds from its line on, until another line gives it anew.
bool isContext(Topic topic);

class LogLineParser {
public:
    LogLine parse(std::string_view line);

private:
    void skipTimestamp();
    void readMarkedValue();
    void readWord();
    std::string_view takeNumber();
    std::string_view takeGroup();
    void takeSpread();
    void add(std::string value, bool marked);
    void endPhrase();

    NameCache meaning_;
    std::string_view rest_;
    std::string label_;
    std::optional<double> outOf_; ///< The 50 of the "40/50" last taken.
    LogLine line_;
};

} // namespace ncv
