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
    bool isSummary = false;  ///< It has a mean, or a value with its spread.
    bool isProgress = false; ///< It is about an epoch or an inner fold.

    /// The first value of this topic, or null.
    const LabelledValue* about(Topic topic) const;
};

/// A value that is named like a score, or a number with decimals under an unknown name.
bool givesScore(const LabelledValue& value);
/// Null if the line names no fold. "Folds: 5" is a setting.
const LabelledValue* foldIn(const LogLine& line);
/// Whether a value holds from its line on, until another line gives it anew.
bool isContext(Topic topic);

/// Reads a line from left to right. Words gather into a label until a value follows them; words that no value follows
/// become the line's subject.
class LogLineParser {
public:
    LogLine parse(std::string_view line);

private:
    /// What stands between a label and its value.
    enum class Separator { Space, EqualsOrColon };

    void skipTimestamp();
    void skipDivider();
    void skipOutOfCount();
    void readAfterEqualsOrColon();
    void readTextValue(std::size_t length);
    void readWord();
    void extendLabel(std::string_view word);

    std::string_view takeNumber();
    std::string_view takeGroup();
    void takeSpread();

    void addValue(std::string value, Separator separator);
    std::string takeLabelFor(std::string_view value);
    void noteKindOfLine(const std::string& label, const ColumnName& name);
    void endPhrase();

    NameCache meaning_;
    std::string_view rest_;       ///< What is left of the line.
    std::string label_;           ///< The words since the last value or divider.
    std::optional<double> outOf_; ///< The 50 of the "40/50" last taken.
    LogLine line_;
};

} // namespace ncv
