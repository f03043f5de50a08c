#include "core/import/readers/logs/line_kinds.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/steps.h"
#include "core/import/readers/logs/tool_output.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace ncv {
namespace {

void setAside(LogLine& line, LineKind kind) {
    line.kind = kind;
    line.values.clear();
}

/// "Class 0: precision=0.8", "Accuracy of class cat: 0.7" or "Per-class F1: [0.8, 0.7]", but not "Mean per-class
/// error".
bool isAboutOneClass(const LogLine& line) {
    if (!contains(line.message, "lass") || line.hasSummary || foldIn(line) != nullptr) {
        return false;
    }
    const std::string text = lowerCase(line.message);
    const bool listsClasses =
        (contains(text, "per-class") || contains(text, "per class")) && text.find_first_of("[{") != std::string::npos;
    const std::string_view label = std::string_view(text).substr(0, text.find_first_of(":="));
    const bool namesClass = label.starts_with("class ") || label.starts_with("class_") ||
                            contains(label, " of class ") || contains(label, " for class ");
    return listsClasses || (namesClass && !contains(label, "error") && !contains(label, "weight"));
}

void markPerClassLines(std::span<LogLine> lines) {
    bool isInMatrix = false;
    for (LogLine& line : lines) {
        const bool isMatrixRow = isInMatrix && line.message.starts_with('[') && line.values.empty();
        if (line.kind == LineKind::Plain && (isMatrixRow || isAboutOneClass(line))) {
            setAside(line, LineKind::PerClass);
        }
        isInMatrix = isMatrixRow || contains(line.message, "onfusion");
    }
}

/// "Best fold: 3" always picks one out. "Best AUC in fold 3" does unless every fold has such a line.
void markBestFolds(std::span<LogLine> lines) {
    std::set<std::string> folds;
    std::map<std::string, std::vector<LogLine*>> candidates;
    for (LogLine& line : lines) {
        const LabelledValue* fold = foldIn(line);
        if (fold == nullptr || line.kind != LineKind::Plain) {
            continue;
        }
        folds.insert(fold->value);
        const std::string text = lowerCase(line.message);
        const std::vector<Word> before = wordsOf(text.substr(0, text.find("fold")));
        const auto isSuperlative = [](const Word& word) { return isOneOf(word.text, "best|worst|highest|lowest"); };
        if (!contains(text, "fold") || std::ranges::none_of(before, isSuperlative)) {
            continue;
        }
        if (isSuperlative(before.back())) {
            setAside(line, LineKind::BestFold);
        } else {
            candidates[before.front().text + patternOf(line)].push_back(&line);
        }
    }

    for (const auto& [pattern, members] : candidates) {
        if (2 * members.size() <= folds.size()) {
            for (LogLine* line : members) {
                setAside(*line, LineKind::BestFold);
            }
        }
    }
}

/// For each line, whether a fold is named above it and a later fold of the same series below it.
std::vector<bool> areBetweenFolds(std::span<const LogLine> lines) {
    std::vector<bool> between(lines.size());
    const LogLine* previous = nullptr;
    for (const LogLine& line : lines) {
        if (foldIn(line) == nullptr) {
            continue;
        }
        if (previous != nullptr && labelNumber(foldIn(line)->value) >= labelNumber(foldIn(*previous)->value)) {
            std::fill(between.begin() + (previous - lines.data()), between.begin() + (&line - lines.data()), true);
        }
        previous = &line;
    }
    return between;
}

bool isNonNested(const LabelledValue& value) {
    if (value.topic != Topic::Other) {
        return false;
    }
    const std::string label = lowerCase(value.label);
    return contains(label, "nested") && (contains(label, "non") || contains(label, "unnested"));
}

/// Whether the line has a score that no line without a mean gives, as "Mean IoU" has, or an inner score.
bool addsScore(const LogLine& line, const std::set<std::string>& plainMetrics, NameCache& meaning) {
    return std::ranges::any_of(line.values, [&](const LabelledValue& value) {
        const ColumnName& name = meaning(value.label);
        const bool isNewMetric = !name.metric.empty() && !plainMetrics.contains(metricKey(name.metric));
        return value.topic == Topic::Score && (name.part == Part::Inner || isNewMetric);
    });
}

/// A mean that every fold has is over its cases or its inner folds, and so is the fold's own.
void markSummaries(std::span<LogLine> lines) {
    NameCache meaning;
    std::set<std::string> plainMetrics;
    for (const LogLine& line : lines) {
        for (const LabelledValue& value : line.values) {
            if (!line.hasSummary && value.topic == Topic::Score) {
                plainMetrics.insert(metricKey(meaning(value.label).metric));
            }
        }
    }

    const std::vector<bool> between = areBetweenFolds(lines);
    std::set<std::string> ofEachFold;
    std::set<std::string> ofThisFold;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        LogLine& line = lines[index];
        if (foldIn(line) != nullptr) {
            ofThisFold.clear();
            continue;
        }
        if (line.kind != LineKind::Plain || !line.hasSummary || line.values.empty()) {
            continue;
        }
        const std::string pattern = patternOf(line);
        if (between[index] && addsScore(line, plainMetrics, meaning)) {
            ofEachFold.insert(pattern);
        }
        const bool isFoldsOwn = ofEachFold.contains(pattern) && (ofThisFold.insert(pattern).second || between[index]);
        if (!isFoldsOwn) {
            line.kind = LineKind::Summary;
        }
    }
}

/// A non-nested score that is printed for each fold or trial is no single figure, and stays a column.
void markNonNested(std::span<LogLine> lines) {
    const auto givesOnlyThat = [](const LogLine& line) {
        return std::ranges::any_of(line.values, isNonNested) && !hasScore(line) && foldIn(line) == nullptr;
    };
    const std::vector<bool> between = areBetweenFolds(lines);
    const bool namesFolds = std::ranges::any_of(lines, foldIn);
    std::map<std::string, std::size_t> uses;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (givesOnlyThat(lines[index]) && (between[index] || !namesFolds)) {
            uses[lines[index].values.front().label] += between[index] ? 2 : 1;
        }
    }
    for (LogLine& line : lines) {
        if (givesOnlyThat(line) && uses[line.values.front().label] < 2) {
            line.kind = LineKind::NonNested;
            std::erase_if(line.values, [](const LabelledValue& value) { return !isNonNested(value); });
        }
    }
}

} // namespace

bool hasFoldAndOneBareFraction(const LogLine& line) {
    return line.bareFractions == 1 && line.about(Topic::Fold) != nullptr;
}

std::vector<LogLine> parseLog(std::span<const std::string_view> texts) {
    constexpr std::size_t linesPerCancellationCheck = 1024;
    LogLineParser parser;
    std::vector<LogLine> lines;
    lines.reserve(texts.size());
    for (const std::string_view text : texts) {
        if (lines.size() % linesPerCancellationCheck == 0) {
            refuseIfCancelled();
        }
        lines.push_back(parser.parse(text, lines.size() + 1));
    }

    recogniseToolOutput(lines);
    for (LogLine& line : lines) {
        if (hasFoldAndOneBareFraction(line) && !hasScore(line)) {
            line.values.push_back(
                {.label = "score", .value = line.lastBareFraction, .topic = Topic::Score, .line = line.number});
        }
    }
    markSteps(lines);
    markPerClassLines(lines);
    markBestFolds(lines);
    markNonNested(lines);
    markSummaries(lines);
    return lines;
}

} // namespace ncv
