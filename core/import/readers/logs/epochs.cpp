#include "core/import/readers/logs/epochs.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/logs/log_line_parser.h"
#include "core/import/readers/logs/tool_output.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

struct Epoch {
    std::int64_t number = 0;
    std::size_t lastLine = 0;          ///< The last that gave a score.
    std::vector<LabelledValue> scores; ///< The held-out ones.
};

/// The epochs or boosting rounds of one model on one fold.
using TrainingRun = std::vector<Epoch>;

std::optional<std::int64_t> epochNamedIn(std::string_view message) {
    const std::vector<Word> words = wordsOf(message);
    for (std::size_t index = 0; index + 1 < words.size(); ++index) {
        if (isOneOf(words[index].text, "epoch|ep") && isDigits(words[index + 1].text)) {
            return labelNumber(words[index + 1].text);
        }
    }
    return std::nullopt;
}

/// A score that names no part is of the same rows as the one before it on its line, or else of the training rows, as
/// in Keras. A progress bar gives a label many times, and its last value holds.
void takeHeldOutScores(Epoch& epoch, const LogLine& line, NameCache& meaning) {
    bool isHeldOut = false;
    for (const LabelledValue& value : line.values) {
        if (value.topic != Topic::Score) {
            continue;
        }
        if (const Part part = meaning(value.label).part; part != Part::Unstated) {
            isHeldOut = part < Part::Inner;
        }
        if (isHeldOut) {
            std::erase_if(epoch.scores, [&](const LabelledValue& earlier) { return earlier.label == value.label; });
            epoch.scores.push_back(value);
            epoch.lastLine = line.number;
        }
    }
}

/// A run ends where the fold changes or the epochs start again. Epochs without held-out scores are left out.
std::vector<TrainingRun> trainingRunsOf(std::span<const LogLine> lines) {
    LogLineParser parser;
    NameCache meaning;
    std::vector<TrainingRun> runs(1);
    std::string fold;
    for (const LogLine& line : lines) {
        refuseIfCancelled();
        if (const LabelledValue* named = foldIn(line); named != nullptr && named->value != fold) {
            fold = named->value;
            runs.emplace_back();
        }
        if (line.kind != LogLineKind::Progress || tellsOfImprovement(line.message)) {
            continue;
        }
        // A line of progress has lost its values.
        LogLine progress = parser.parse(line.source, line.number);
        std::optional<std::int64_t> number = epochNamedIn(line.message);
        if (std::vector<LabelledValue> scores = watchedScoresOfRound(progress); !scores.empty()) {
            progress.values = std::move(scores);
            number = labelNumber(wordsOf(line.message).front().text);
        }
        if (number) {
            if (!runs.back().empty() && *number < runs.back().back().number) {
                runs.emplace_back();
            }
            if (runs.back().empty() || *number > runs.back().back().number) {
                runs.back().push_back({.number = *number});
            }
        }
        if (!runs.back().empty()) {
            takeHeldOutScores(runs.back().back(), progress, meaning);
        }
    }

    for (TrainingRun& run : runs) {
        std::erase_if(run, [](const Epoch& epoch) { return epoch.scores.empty(); });
    }
    std::erase_if(runs, [](const TrainingRun& run) { return run.empty(); });
    return runs;
}

/// The score by which epochs are compared.
struct EpochCriterion {
    std::string label;
    Direction direction = Direction::Higher;
};

/// The first score of known direction. The bare loss serves only if there is no other.
std::optional<EpochCriterion> criterionOf(const Epoch& epoch) {
    std::optional<EpochCriterion> loss;
    for (const LabelledValue& score : epoch.scores) {
        const MetricKind kind = metricKindOf(understand(score.label).metric);
        if (!kind.direction || kind.namedNegative) {
            continue;
        }
        if (kind.id != "loss") {
            return EpochCriterion{score.label, *kind.direction};
        }
        loss = EpochCriterion{score.label, *kind.direction};
    }
    return loss;
}

/// Of equal epochs the first, as a checkpoint keeps it. One without that score is worse than any other.
const Epoch& bestEpochOf(const TrainingRun& run, const EpochCriterion& criterion) {
    const auto goodness = [&](const Epoch& epoch) -> std::optional<double> {
        const auto score = std::ranges::find(epoch.scores, criterion.label, &LabelledValue::label);
        const auto value = score == epoch.scores.end() ? std::nullopt : parseNumber(score->value, DecimalMark::Point);
        if (value && criterion.direction == Direction::Lower) {
            return -*value;
        }
        return value;
    };
    return *std::ranges::max_element(run, {}, goodness);
}

Diagnostic noteOnEpochs(const std::optional<EpochCriterion>& criterion) {
    if (!criterion) {
        return Diagnostic::note("last_epoch", "Each fold's scores are those of its last epoch or round.");
    }
    return Diagnostic::note("best_iteration",
                            cat("Each fold's scores are those of the epoch or round with the best ",
                                inQuotes(criterion->label), ". The same rows chose it, so the scores are optimistic."));
}

} // namespace

std::optional<ChosenEpochs> chooseEpochs(std::span<const LogLine> lines, EpochChoice choice) {
    const std::vector<TrainingRun> runs = trainingRunsOf(lines);
    if (runs.empty()) {
        return std::nullopt;
    }
    std::optional<EpochCriterion> criterion;
    if (choice == EpochChoice::Best) {
        criterion = criterionOf(runs.front().front());
        if (!criterion) {
            return std::nullopt;
        }
    }

    std::map<std::size_t, const Epoch*> byLastLine;
    for (const TrainingRun& run : runs) {
        const Epoch& epoch = criterion ? bestEpochOf(run, *criterion) : run.back();
        byLastLine[epoch.lastLine] = &epoch;
    }

    ChosenEpochs chosen{.note = noteOnEpochs(criterion)};
    for (const LogLine& line : lines) {
        chosen.lines.push_back(line);
        if (const auto found = byLastLine.find(line.number); found != byLastLine.end()) {
            chosen.lines.push_back({.number = line.number, .values = found->second->scores});
        }
    }
    return chosen;
}

} // namespace ncv
