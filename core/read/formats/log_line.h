#pragma once

#include "core/read/roles/vocabulary.h"

#include <unordered_map>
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

/// Remembers what labels mean, since a log repeats them on every line.
class LogLineParser {
public:
    LogLine parse(std::string_view line);

private:
    const ColumnName& meaning(const std::string& label);
    void skipTimestamp();
    void readMarkedValue();
    void readWord();
    std::string_view takeNumber();
    std::string_view takeGroup();
    void takeSpread();
    void add(std::string value, bool marked);
    void endPhrase();

    std::unordered_map<std::string, ColumnName> meanings_;
    std::string_view rest_;
    std::string label_;
    std::optional<double> outOf_; ///< The 50 of the "40/50" last taken.
    LogLine line_;
};

} // namespace ncv
