#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ncv {

/// Reads a line from left to right. Words gather into a label until a value follows them; words that no value follows
/// become the line's subject.
class LogLineParser {
public:
    /// "F-1" is the first fold only in a log that has an "F-2".
    void takeFOneForMetric() { fOneIsMetric_ = true; }

    /// The result points into `line`.
    LogLine parse(std::string_view line, std::size_t number = 0);

private:
    /// What stands between a label and its value.
    enum class Separator { Space, EqualsOrColon };

    void skipDivider();
    void skipOutOfCount();
    void readAfterEqualsOrColon();
    void readTextValue(std::size_t length);
    void readWord();
    bool takeOrdinalFold();
    bool takeChineseFold();
    bool takeDictOfScores();
    bool takeBracketedDuration();
    bool takeRange();
    bool takeCountOfCases();
    bool namesSummary(const std::string& label);
    void extendLabel(std::string_view word);

    std::string_view takeNumber();
    std::string_view takeGroup();
    void takeSpread();

    void addValue(std::string value, Separator separator);
    std::string takeLabelFor(std::string_view value);
    bool takeDuration(const std::string& value, const ColumnName& name);
    void endPhrase();

    bool fOneIsMetric_ = false;
    NameCache meaning_;
    std::unordered_map<std::string, bool> summaryLabels_; ///< Caches isSummaryLabel().
    std::string_view rest_;                               ///< What is left of the line.
    std::string label_;                                   ///< The words since the last value or divider.
    std::optional<double> outOf_;                         ///< The 50 of the "40/50" last taken.
    std::string_view lastNumber_;                         ///< The number last taken, with its "/50" or its unit.
    bool hasTimeUnit_ = false;                            ///< Whether that number is followed by one.
    std::string scoreBeforeFold_; ///< The "Accuracy" of "Accuracy for fold 1: 0.85", until its value comes.
    LogLine line_;
};

} // namespace ncv
