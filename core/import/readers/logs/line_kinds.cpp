#include "core/import/readers/logs/line_kinds.h"

#include "core/base/cancellation.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/class_tables.h"
#include "core/import/readers/logs/log_line_parser.h"
#include "core/import/readers/logs/per_class_lines.h"
#include "core/import/readers/logs/steps.h"
#include "core/import/readers/logs/tool_output.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace ncv {
namespace {

/// "New best F1 for fold 2: 0.81" directly below an epoch is about that epoch.
void markNewBestsOfEpochs(std::span<LogLine> lines) {
    for (std::size_t index = 1; index < lines.size(); ++index) {
        LogLine& line = lines[index];
        const bool followsEpoch = lines[index - 1].kind == LogLineKind::Progress;
        if (followsEpoch && line.kind == LogLineKind::Plain && contains(lowerCase(line.message), "new best")) {
            setAside(line, LogLineKind::Progress);
        }
    }
}

bool givesOnlyBestOfValidation(const LogLine& line, NameCache& meaning) {
    const auto isBest = [&](const LabelledValue& value) { return isBestOfValidation(value, meaning); };
    return hasScore(line) && std::ranges::all_of(line.values, isBest);
}

/// Among several models that are named on their own lines of scores, a best validation score below an epoch only closes
/// one's training. It has no such name, and would become a further model.
void markClosingScoresOfTraining(std::span<LogLine> lines) {
    constexpr std::size_t fewestModels = 2;
    std::set<std::string> subjects;
    for (const LogLine& line : lines) {
        if (line.kind == LogLineKind::Plain && !line.hasSummary && hasScore(line) && !line.subject.empty()) {
            subjects.insert(line.subject);
        }
    }
    if (subjects.size() < fewestModels) {
        return;
    }

    NameCache meaning;
    bool followsEpoch = false; // Words such as "Early stopping" may stand between.
    for (LogLine& line : lines) {
        if (followsEpoch && line.kind == LogLineKind::Plain && line.subject.empty() &&
            givesOnlyBestOfValidation(line, meaning)) {
            setAside(line, LogLineKind::Progress);
        }
        followsEpoch = line.kind == LogLineKind::Progress || (followsEpoch && !hasScore(line));
    }
}

/// "Test: [4 7 8]" and "train: Counter({0: 120, 1: 31})" list a fold's rows or count its classes.
void dropListsOfRows(std::span<LogLine> lines) {
    NameCache meaning;
    const auto listsRows = [&](const LabelledValue& value) {
        const bool isWholeList = value.value.find_first_of("[{") != std::string::npos && !contains(value.value, '.');
        if (!isWholeList) {
            return false;
        }
        const ColumnName& name = meaning(value.label);
        const bool namesPart = value.topic == Topic::Score && name.metric.empty() && name.part != Part::Unstated;
        return namesPart || value.topic == Topic::Index || value.topic == Topic::Size;
    };
    for (LogLine& line : lines) {
        if (std::erase_if(line.values, listsRows) > 0 && !hasScore(line)) {
            line.hadScore = false;
            line.subject.clear();
        }
    }
}

/// "Best fold: 3" always picks one out. "Best AUC in fold 3" does unless every fold has such a line.
void markBestFolds(std::span<LogLine> lines) {
    std::set<std::string> folds;
    std::map<std::string, std::vector<LogLine*>> candidates;
    for (LogLine& line : lines) {
        const LabelledValue* fold = foldIn(line);
        if (fold == nullptr || line.kind != LogLineKind::Plain) {
            continue;
        }
        folds.insert(fold->value);
        const std::string text = lowerCase(line.message);
        const std::vector<Word> before = wordsOf(text.substr(0, text.find("fold")));
        const auto isSuperlative = [](const Word& word) { return isOneOf(word.text, "best|worst|highest|lowest"); };
        if (!contains(text, "fold") || std::ranges::none_of(before, isSuperlative)) {
            continue;
        }
        if (isSuperlative(before.back()) || contains(text, "new best")) {
            setAside(line, LogLineKind::BestFold);
        } else {
            candidates[before.front().text + patternOf(line)].push_back(&line);
        }
    }

    for (const auto& [pattern, members] : candidates) {
        if (2 * members.size() <= folds.size()) {
            for (LogLine* line : members) {
                setAside(*line, LogLineKind::BestFold);
            }
        }
    }
}

/// The labels of a line that has hyperparameters and only inner scores, and does not call them the best.
/// Empty for any other line.
std::string labelsOfCandidate(const LogLine& line, NameCache& meaning) {
    std::string labels;
    bool hasParameter = false;
    for (const LabelledValue& value : line.values) {
        if (value.topic == Topic::Params || value.topic == Topic::Parameter || isUsualHyperparameter(value.label)) {
            hasParameter = true;
        } else if (value.topic == Topic::Score && meaning(value.label).part == Part::Inner) {
            labels += value.label;
        } else if (value.topic == Topic::Score || value.topic == Topic::Model) {
            return "";
        }
    }
    const bool isChosen = contains(lowerCase(line.message), "best") || contains(lowerCase(line.message), "selected");
    if (!hasParameter || labels.empty() || isChosen) {
        return "";
    }
    return foldIn(line) == nullptr ? labels : cat(labels, foldIn(line)->value);
}

/// Several such lines in a row are the candidates of a hand-written search.
void markCandidates(std::span<LogLine> lines) {
    NameCache meaning;
    std::string above;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        std::string labels = hasScore(lines[index]) ? labelsOfCandidate(lines[index], meaning) : "";
        if (!labels.empty() && labels == above) {
            setAside(lines[index - 1], LogLineKind::Search);
            setAside(lines[index], LogLineKind::Search);
        }
        above = std::move(labels);
    }
}

/// Beside a metric with decimals, "train=530 test=140" are numbers of rows.
void nameSizesOfParts(std::span<LogLine> lines) {
    const auto isPart = [](const LabelledValue& value) {
        return value.topic == Topic::Score &&
               isOneOf(lowerCase(value.label), "train|training|test|val|valid|validation");
    };
    NameCache meaning;
    std::map<std::string, bool> isAlwaysWhole;
    bool hasOtherScore = false;
    for (const LogLine& line : lines) {
        for (const LabelledValue& value : line.values) {
            if (isPart(value)) {
                bool& isWhole = isAlwaysWhole.try_emplace(value.label, true).first->second;
                isWhole = isWhole && isDigits(value.value) && value.value.size() > 1;
            } else if (value.topic == Topic::Score && contains(value.value, '.')) {
                hasOtherScore = true;
            }
        }
    }
    for (LogLine& line : lines) {
        for (LabelledValue& value : line.values) {
            if (hasOtherScore && isPart(value) && isAlwaysWhole[value.label]) {
                value.label = cat("n_", value.label);
                value.topic = meaning(value.label).topic;
            }
        }
    }
}

/// The first word of a line's first score, if it says which rows were scored.
std::string leadingPartOf(const LogLine& line) {
    const auto first = std::ranges::find(line.values, Topic::Score, &LabelledValue::topic);
    if (first == line.values.end()) {
        return "";
    }
    const std::string word = first->label.substr(0, first->label.find_first_of(" _"));
    return partNamed(word) ? word : "";
}

/// In "Train MSE: 1.7, R²: 0.87" the part holds for the whole line, if R² also follows another part elsewhere.
void extendPartsAlongLines(std::span<LogLine> lines) {
    NameCache meaning;
    const auto lacksPart = [&](const LabelledValue& value) {
        return value.topic == Topic::Score && meaning(value.label).part == Part::Unstated;
    };
    std::map<std::string, std::set<std::string>> partsByLabel;
    std::vector<std::string> parts;
    for (const LogLine& line : lines) {
        const std::string& part = parts.emplace_back(leadingPartOf(line));
        for (const LabelledValue& value : line.values) {
            if (!part.empty() && lacksPart(value)) {
                partsByLabel[value.label].insert(part);
            }
        }
    }
    for (std::size_t index = 0; index < lines.size(); ++index) {
        for (LabelledValue& value : lines[index].values) {
            if (!parts[index].empty() && lacksPart(value) && partsByLabel[value.label].size() > 1) {
                value.label = cat(parts[index], " ", value.label);
            }
        }
    }
}

/// Models share their metrics. Words that each go with scores of their own, as in "Metrics: auc=0.8" and "Calibration:
/// brier=0.1", only introduce them, unless they say which rows were scored.
void dropSubjectsThatShareNoScore(std::span<LogLine> lines) {
    std::map<std::string, std::string> subjectByLabel;
    std::set<std::string> subjects;
    for (const LogLine& line : lines) {
        for (const LabelledValue& value : line.values) {
            if (line.kind != LogLineKind::Plain || !givesScore(value)) {
                continue;
            }
            if (subjectByLabel.try_emplace(lowerCase(value.label), line.subject).first->second != line.subject) {
                return;
            }
            subjects.insert(line.subject);
        }
    }
    const auto namesOtherRows = [](const std::string& subject) { return understand(subject).part >= Part::Inner; };
    if (subjects.size() < 2 || std::ranges::any_of(subjects, namesOtherRows)) {
        return;
    }
    for (LogLine& line : lines) {
        if (line.kind == LogLineKind::Plain && hasScore(line)) {
            line.subject.clear();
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

/// cross_val_score prints "[CV] END" for each fold, without its number. Beside scripts that do number their folds,
/// those lines would pass for closing scores of the last fold. Between numbered folds they are inner ones.
void numberFoldsOfCrossValScore(std::span<LogLine> lines) {
    const auto endsFold = [](const LogLine& line) {
        return line.kind == LogLineKind::Plain && line.message.starts_with("[CV] END") && hasScore(line);
    };
    if (std::ranges::none_of(lines, endsFold) || std::ranges::none_of(lines, foldIn)) {
        return;
    }
    const std::vector<bool> between = areBetweenFolds(lines);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (between[index] && endsFold(lines[index])) {
            return;
        }
    }

    std::size_t fold = 0;
    for (LogLine& line : lines) {
        if (endsFold(line)) {
            line.values.push_back({.label = "fold", .value = cat(++fold), .topic = Topic::Fold, .line = line.number});
            line.subject.clear();
        } else if (line.kind == LogLineKind::Plain && !line.message.empty() && !line.message.starts_with("[CV]")) {
            fold = 0;
        }
    }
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
        if (line.kind != LogLineKind::Plain || !line.hasSummary || line.values.empty()) {
            continue;
        }
        const std::string pattern = patternOf(line);
        if (between[index] && addsScore(line, plainMetrics, meaning)) {
            ofEachFold.insert(pattern);
        }
        const bool isFoldsOwn = ofEachFold.contains(pattern) && (ofThisFold.insert(pattern).second || between[index]);
        if (!isFoldsOwn) {
            line.kind = LogLineKind::Summary;
        }
    }
}

/// "Summary" ends the folds, unless each fold has that heading above its scores.
void dropSummaryHeadingsOfFolds(std::span<LogLine> lines) {
    const std::vector<bool> between = areBetweenFolds(lines);
    bool eachFoldHasOne = false;
    bool awaitsScore = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        LogLine& line = lines[index];
        awaitsScore = (awaitsScore || foldIn(line) != nullptr) && !hasScore(line);
        if (awaitsScore && line.values.empty() && isSummaryLabel(line.subject) && (between[index] || eachFoldHasOne)) {
            eachFoldHasOne = true;
            line.subject.clear();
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
            line.kind = LogLineKind::NonNested;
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
    if (std::ranges::none_of(texts,
                             [](std::string_view text) { return contains(text, "F-2") || contains(text, "f-2"); })) {
        parser.takeFOneForMetric();
    }
    std::vector<LogLine> lines;
    lines.reserve(texts.size());
    for (const std::string_view text : texts) {
        if (lines.size() % linesPerCancellationCheck == 0) {
            refuseIfCancelled();
        }
        lines.push_back(parser.parse(text, lines.size() + 1));
    }

    recogniseToolOutput(lines);
    numberFoldsOfCrossValScore(lines);
    readClassTables(lines);
    dropListsOfRows(lines);
    nameSizesOfParts(lines);
    for (LogLine& line : lines) {
        if (hasFoldAndOneBareFraction(line) && !hasScore(line)) {
            line.values.push_back(
                {.label = "score", .value = line.lastBareFraction, .topic = Topic::Score, .line = line.number});
        }
    }
    markSteps(lines);
    markNewBestsOfEpochs(lines);
    markClosingScoresOfTraining(lines);
    markCandidates(lines);
    markPerClassLines(lines);
    markBestFolds(lines);
    markNonNested(lines);
    markSummaries(lines);
    dropSummaryHeadingsOfFolds(lines);
    extendPartsAlongLines(lines);
    dropSubjectsThatShareNoScore(lines);
    return lines;
}

} // namespace ncv
