#include "core/import/readers/logs/steps.h"

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// The "epoch 3" that a line names.
struct Step {
    std::string word;
    double number = 0;
    bool followsFold = false;
    bool followsScore = false;

    bool isOfSearch() const { return isOneOf(word, "inner|trial|candidate"); }
};

using Steps = std::vector<std::optional<Step>>;

bool hasFractionAt(std::string_view text, std::size_t at) {
    return at + 1 < text.size() && text[at] == '.' && isDigit(text[at + 1]);
}

/// "inner" for "inner fold" and "inner CV split", and otherwise the word itself.
std::string counterEndingAt(const std::vector<Word>& words, std::size_t index) {
    if (index > 0 && isOneOf(words[index].text, "fold|split")) {
        const bool hasWordBetween = index > 1 && isOneOf(words[index - 1].text, "cv|loop");
        if (words[index - (hasWordBetween ? 2 : 1)].text == "inner") {
            return "inner";
        }
    }
    return words[index].text;
}

/// People also number folds and repeats as iterations, rounds and trials. These are steps only on a line with a score
/// but no fold, in a log that names its folds.
std::optional<Step> stepIn(const LogLine& line, bool logNamesFolds) {
    constexpr std::size_t longestStart = 300; // A line names its step early.
    std::string_view text = line.message.substr(0, longestStart);
    if (line.about(Topic::Params) != nullptr) {
        text = text.substr(0, text.find('{')); // A "batch" or a "step" among hyperparameters counts nothing.
    }
    const std::vector<Word> words = wordsOf(text);
    const bool countsAnyStep = logNamesFolds && foldIn(line) == nullptr && hasScore(line);

    Step step;
    for (std::size_t index = 0; index + 1 < words.size(); ++index) {
        const Word& next = words[index + 1];
        step.word = counterEndingAt(words, index);
        const bool isCounter = isOneOf(step.word, "epoch|ep|batch|minibatch|step|inner|candidate") ||
                               (countsAnyStep && isOneOf(step.word, "iter|iteration|round|trial"));
        const bool isSetting = index > 0 && isOneOf(words[index - 1].text, "best|per|n|num|max|total");
        if (isCounter && !isSetting && isDigits(next.text) && !hasFractionAt(text, next.end)) {
            step.number = parseNumber(next.text, DecimalMark::Point).value_or(0);
            return step;
        }
        step.followsFold =
            step.followsFold || (foldIn(line) != nullptr && (step.word.starts_with("fold") || step.word == "split"));
        step.followsScore = step.followsScore || hasFractionAt(text, words[index].end);
    }
    return std::nullopt;
}

/// For each line, a number that changes whenever the outer fold or the model does.
std::vector<std::size_t> stretchesOf(std::span<const LogLine> lines, const Steps& steps) {
    std::vector<std::size_t> stretches;
    std::map<Topic, std::string> latest;
    std::size_t stretch = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const bool mayNameFold = !steps[index] || steps[index]->followsFold;
        std::set<Topic> seen;
        for (const LabelledValue& value : lines[index].values) {
            const bool isKey = value.topic == Topic::Fold || (isContext(value.topic) && value.topic != Topic::Counter);
            if (isKey && mayNameFold && seen.insert(value.topic).second && latest[value.topic] != value.value) {
                latest[value.topic] = value.value;
                ++stretch;
            }
        }
        stretches.push_back(stretch);
    }
    return stretches;
}

/// Forgets the step of a line that is printed once for a fold, such as "Fold 3: acc=0.6, epoch=12".
void forgetStepsOfFoldLines(std::span<const LogLine> lines, const std::vector<std::size_t>& stretches, Steps& steps) {
    std::map<std::string, std::size_t> lastStretch;
    std::set<std::string> recurring;
    std::set<std::size_t> scoredWithoutStep;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!hasScore(lines[index])) {
            continue;
        }
        if (!steps[index]) {
            if (!lines[index].hasSummary) {
                scoredWithoutStep.insert(stretches[index]);
            }
            continue;
        }
        const auto [entry, isNew] = lastStretch.try_emplace(patternOf(lines[index]), stretches[index]);
        if (!isNew && entry->second == stretches[index]) {
            recurring.insert(entry->first);
        }
        entry->second = stretches[index];
    }

    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::optional<Step>& step = steps[index];
        if (!step || step->word == "inner" || !hasScore(lines[index]) || recurring.contains(patternOf(lines[index]))) {
            continue;
        }
        const bool isOnlyScore = !scoredWithoutStep.contains(stretches[index]);
        const bool isNamedLast = step->followsFold && step->followsScore;
        if (isNamedLast || (isOnlyScore && (step->followsFold || step->followsScore))) {
            steps[index].reset();
        }
    }
}

/// The patterns of the lines that stand between one step and the next, such as "Val loss: 0.4" under "Epoch 3".
std::map<std::string, LogLineKind> patternsWithinSteps(std::span<const LogLine> lines,
                                                       const std::vector<std::size_t>& stretches, const Steps& steps) {
    struct Loop {
        double number = 0;
        std::set<std::string> patterns; ///< Those seen since that step.
    };
    std::map<std::string, Loop> loops;
    std::map<std::string, LogLineKind> within;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (index > 0 && stretches[index] != stretches[index - 1]) {
            loops.clear();
        }
        const std::optional<Step>& step = steps[index];
        if (!step) {
            if (hasScore(lines[index]) && foldIn(lines[index]) == nullptr) {
                for (auto& [word, loop] : loops) {
                    loop.patterns.insert(patternOf(lines[index]));
                }
            }
            continue;
        }

        Loop& loop = loops[step->word];
        if (step->number > loop.number) {
            for (const std::string& pattern : loop.patterns) {
                within.try_emplace(pattern, step->isOfSearch() ? LogLineKind::Search : LogLineKind::Progress);
            }
        }
        if (step->number != loop.number) {
            loop = {.number = step->number};
        }
    }
    return within;
}

void markAsStep(LogLine& line, const Step& step) {
    line.kind = step.isOfSearch() ? LogLineKind::Search : LogLineKind::Progress;
    std::erase_if(line.values, [&](const LabelledValue& value) {
        const bool namesOwner =
            value.topic == Topic::Fold || value.topic == Topic::Model || value.topic == Topic::Repeat;
        return !step.followsFold || !namesOwner;
    });
}

} // namespace

void markSteps(std::span<LogLine> lines) {
    const bool namesFolds = std::ranges::any_of(lines, foldIn);
    Steps steps;
    for (const LogLine& line : lines) {
        steps.push_back(line.kind == LogLineKind::Plain ? stepIn(line, namesFolds) : std::nullopt);
    }
    const std::vector<std::size_t> stretches = stretchesOf(lines, steps);
    forgetStepsOfFoldLines(lines, stretches, steps);
    const std::map<std::string, LogLineKind> within = patternsWithinSteps(lines, stretches, steps);

    bool isUnderStep = false; // Naming the fold again, as in "Fold 1 result", ends its steps.
    bool isUnderBareEpoch = false;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        LogLine& line = lines[index];
        const bool continuesEpoch = std::exchange(isUnderBareEpoch, false) && hasScore(line);
        if (steps[index]) {
            isUnderBareEpoch = steps[index]->word == "epoch" && !contains(line.message, '.') && line.subject.empty() &&
                               !hasScore(line);
            markAsStep(line, *steps[index]);
            isUnderStep = true;
        } else if (foldIn(line) != nullptr) {
            isUnderStep = false;
        } else if (continuesEpoch) {
            setAside(line, LogLineKind::Progress);
        } else if (const auto found = within.find(patternOf(line)); isUnderStep && found != within.end()) {
            setAside(line, found->second);
        }
    }
}

} // namespace ncv
