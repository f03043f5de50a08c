#pragma once

#include "core/import/names/vocabulary.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

struct LabelledValue {
    std::string label;
    std::string value;
    Topic topic = Topic::Unknown;
    std::string spread; ///< The 0.02 of "0.85 ± 0.02".
    std::size_t line = 0;
};

/// What a line is there for. Only a plain one can give a fold's score.
enum class LogLineKind {
    Plain,
    Progress, ///< An epoch, a batch or a boosting round
    Search,   ///< A candidate or an inner fold
    Chatter,  ///< A library's warning or other message
    PerClass,
    PerFeature, ///< An importance or a coefficient
    Summary,    ///< About all folds together
    NonNested,
    BestFold ///< Picks out a fold that was already given
};

/// What one line of a log says.
struct LogLine {
    std::size_t number = 0; ///< From 1.
    std::string_view source;
    std::string_view prefix; ///< What a logger put before the message.
    std::string_view message;
    LogLineKind kind = LogLineKind::Plain;
    std::vector<LabelledValue> values;
    /// The scores of a booster's best round, which stand in if the folds have no lines of their own.
    std::vector<LabelledValue> bestRound;
    std::vector<std::string> durations; ///< Numbers that only their unit shows to be times.
    std::vector<std::string> shares;    ///< Each "40/50" that became a value, with the percentage after it.
    std::vector<std::string> ranges;    ///< Each "95% CI 0.7 to 0.9" or "range: [0.1, 0.9]".
    std::string subject;                ///< Words that label no value, such as the "SVM" of "SVM | acc=0.9".
    std::size_t bareFractions = 0;      ///< Numbers with decimals that no label claims.
    std::string lastBareFraction;
    bool hasSummary = false; ///< It has a mean, or a value with its spread.
    bool hadScore = false;   ///< It gave a score, even if that was then found to be progress.

    /// The first value of this topic, or null.
    const LabelledValue* about(Topic topic) const;
};

/// A value that is named like a score, or a number with decimals under an unknown name.
bool givesScore(const LabelledValue& value);
/// Null if the line names no fold. "Folds: 5" is a setting.
const LabelledValue* foldIn(const LogLine& line);
bool hasScore(const LogLine& line);
/// The labels of a line's scores and its subject: the same for lines that one statement printed.
std::string patternOf(const LogLine& line);
/// Whether a value holds from its line on, until another line gives it anew.
bool isContext(Topic topic);

/// Marks the line as one that gives no fold's score, and drops its values.
void setAside(LogLine& line, LogLineKind kind);

/// "Best val acc", which is the score of the best epoch.
bool isBestOfValidation(const LabelledValue& value, NameCache& meaning);

} // namespace ncv
