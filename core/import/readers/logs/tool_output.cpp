#include "core/import/readers/logs/tool_output.h"

#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/table/lines.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

bool containsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

/// Without the marks that knitr puts before output.
std::string_view bareMessage(const LogLine& line) {
    return line.message.substr(std::min(line.message.find_first_not_of("#> "), line.message.size()));
}

std::string_view afterDigits(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of("0123456789"), text.size()));
}

/// "12/12 [====] - 3s 210ms/step - loss: 0.93", "12/12 - 3s - loss: 0.93" or " 40%|██   | 4/10 [00:01<00:02, 3.1it/s]".
bool isProgressBar(std::string_view text) {
    if (containsAny(text, {"s/step", "s/epoch", "s/sample", "it/s", "s/it]", "s/it,", " ETA: "})) {
        return true;
    }
    const bool startsWithCount = afterDigits(text).starts_with('/') || text.starts_with("- ");
    return startsWithCount && contains(text, "s - loss: ");
}

/// "[100] valid_0's l2: 2.79", "[7] train-auc:0.9" or CatBoost's "100: learn: 0.6 total: 3s remaining: 9s".
bool isBoostingRound(std::string_view text) {
    if (containsAny(text, {"\tremaining: ", " remaining: "})) {
        return isDigit(text.front());
    }
    if (text.size() < 2 || text.front() != '[' || !isDigit(text[1]) || !afterDigits(text.substr(1)).starts_with(']')) {
        return false;
    }
    const std::string_view label = trim(afterDigits(text.substr(1)).substr(1, text.find(':') - text.find(']') - 1));
    const bool isLightGbm = contains(label, "'s ");
    const bool isXgboost = contains(label, '-') && label.find_first_of(" \"") == std::string_view::npos;
    return contains(text, ':') && (isLightGbm || isXgboost);
}

/// What the Trainer of Transformers prints at each logging step.
bool isTrainerRecord(std::string_view text) {
    return text.starts_with("{'") && contains(text, "'epoch': ") && !contains(text, "fold");
}

/// That of scikit-learn's MLP, or the one that CatBoost kept.
bool isSolverIteration(std::string_view text) {
    return text.starts_with("bestIteration") || (text.starts_with("Iteration ") && contains(text, ", loss = "));
}

bool isSearchLine(std::string_view text) {
    const bool isOptuna =
        text.starts_with("Trial ") && containsAny(text, {" finished with value", " pruned", " failed "});
    const bool isScikitLearn = text.starts_with("Fitting ") && contains(text, " folds for each of ");
    return isOptuna || isScikitLearn || text.starts_with("[Tune") || containsAny(text, {"trial/s", "s/trial"});
}

bool isChatter(std::string_view text) {
    return text.starts_with("[LightGBM]") || text.starts_with("[Parallel(") ||
           text.starts_with("Learning rate set to") || text.starts_with("Training until validation") ||
           text.starts_with("Will train until") || contains(text, "Warning: ") || contains(text, "tensorflow/");
}

/// Python follows "train.py:41: UserWarning: ..." with that line of the code, indented by two spaces.
bool echoesCodeOfWarning(const LogLine& line, const LogLine& above) {
    const bool isBelowWarning = contains(above.prefix, ".py:") && contains(above.message, "Warning: ");
    const bool looksLikeCode = line.message.find_first_of("(=[") != std::string_view::npos;
    return isBelowWarning && line.source.starts_with("  ") && looksLikeCode && !hasScore(line) &&
           foldIn(line) == nullptr;
}

/// Some people log their results as warnings, so the level alone does not settle it.
bool isLoggedWarning(const LogLine& line) {
    return contains(line.prefix, "WARN") && hasScore(line) && line.about(Topic::Score) == nullptr &&
           foldIn(line) == nullptr;
}

/// "valid_1's l2" and "validation_0-auc" as "valid l2" and "validation auc". The number stays if it tells two sets
/// apart.
std::vector<LabelledValue> scoresOfRound(const LogLine& line) {
    std::vector<LabelledValue> scores = line.values;
    const auto numberedSets = std::ranges::count_if(scores, [&](const LabelledValue& score) {
        const std::string_view metric = std::string_view(score.label).substr(score.label.find_last_of(" -") + 1);
        return score.label.starts_with("valid") && scores.back().label.ends_with(metric);
    });
    for (LabelledValue& score : scores) {
        const std::size_t setEnd = std::min(score.label.find_first_of("'-"), score.label.size());
        std::string set = score.label.substr(0, setEnd);
        if (numberedSets == 1) {
            set = set.substr(0, set.find('_'));
        }
        score.label = cat(set, " ", score.label.substr(score.label.find_last_of(" -") + 1));
        score.topic = Topic::Score;
    }
    return scores;
}

std::vector<std::string_view> fieldsAfterColon(std::string_view text) {
    return splitAtAny(text.substr(text.find(':') + 1), " ");
}

/// "[Resample] iter 1: 0.78 0.25" under "Measures: acc fpr", or the older "iter 1: mse.test.mean=2.7".
void readMlrIteration(LogLine& line, const std::vector<std::string_view>& measures) {
    const LabelledValue* iteration = line.about(Topic::Counter);
    if (iteration == nullptr) {
        return;
    }
    std::vector<LabelledValue> values{{.label = "fold", .value = iteration->value, .topic = Topic::Fold}};
    for (LabelledValue& value : line.values) {
        if (value.topic == Topic::Score) {
            if (value.label.ends_with(".mean")) { // That of one fold.
                value.label.resize(value.label.rfind('.'));
            }
            values.push_back(std::move(value));
        }
    }

    const std::vector<std::string_view> fields = fieldsAfterColon(line.message);
    if (values.size() == 1 && fields.size() == measures.size()) {
        for (std::size_t index = 0; index < fields.size(); ++index) {
            values.push_back({.label = std::string(measures[index]),
                              .value = std::string(fields[index]),
                              .topic = Topic::Score,
                              .line = line.number});
        }
        line.bareFractions = 0;
    }
    line.values = std::move(values);
    line.subject.clear();
    line.hasSummary = false;
}

} // namespace

bool tellsOfImprovement(std::string_view text) {
    const bool comparesScores =
        containsAny(text, {"decreased (", "increased (", "improved (", " improved from ", "not improve from "});
    return comparesScores || contains(text, "New best score: ");
}

std::vector<LabelledValue> watchedScoresOfRound(const LogLine& line) {
    const std::string_view text = bareMessage(line);
    if (!text.starts_with('[') || !isBoostingRound(text) || line.values.empty()) {
        return {};
    }
    const auto setOf = [](const LabelledValue& score) {
        return score.label.substr(0, score.label.find_first_of("'-"));
    };
    LogLine watched = line;
    std::erase_if(watched.values,
                  [&](const LabelledValue& score) { return setOf(score) != setOf(line.values.back()); });
    return scoresOfRound(watched);
}

void recogniseToolOutput(std::span<LogLine> lines) {
    std::vector<std::string_view> measures;
    bool searchesSeveral = false; // Otherwise "[CV 1/5]" is a fold of the one model.
    bool bestRoundFollows = false;
    const LogLine* previous = nullptr;
    for (LogLine& line : lines) {
        const LogLine* above = std::exchange(previous, &line);
        const std::string_view text = bareMessage(line);
        if (text.empty()) {
            continue;
        }

        if (isSearchLine(text) || (searchesSeveral && text.starts_with("[CV"))) {
            searchesSeveral = !contains(text, "each of 1 candidates");
            setAside(line, LogLineKind::Search);
        } else if (isChatter(text) || isLoggedWarning(line) ||
                   (above != nullptr && echoesCodeOfWarning(line, *above))) {
            setAside(line, LogLineKind::Chatter);
        } else if (text.starts_with("bestTest = ") && !line.values.empty()) {
            line.kind = LogLineKind::Progress;
            line.bestRound = std::exchange(line.values, {});
            line.bestRound.front().label = "test score";
        } else if (isBoostingRound(text) || isSolverIteration(text)) {
            if (bestRoundFollows) {
                line.bestRound = scoresOfRound(line);
            }
            setAside(line, LogLineKind::Progress);
        } else if (isProgressBar(text) || isTrainerRecord(text) ||
                   (foldIn(line) == nullptr && tellsOfImprovement(text))) {
            setAside(line, LogLineKind::Progress);
        } else if (text.starts_with("Measures:")) {
            measures = fieldsAfterColon(text);
            line.subject.clear();
        } else if (text.starts_with("[Resample]")) {
            readMlrIteration(line, measures);
        }

        bestRoundFollows = containsAny(text, {"est iteration is:", "Stopping. Best iteration:"});
        if (bestRoundFollows) {
            line.kind = LogLineKind::Progress;
        }
    }
}

} // namespace ncv
