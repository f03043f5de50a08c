#include "core/import/layout/fold_rows.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace ncv::inline import {
namespace {

using Training = std::vector<std::size_t>; ///< Rows of the frame.

std::optional<std::size_t> epochColumnOf(const Frame& frame, const ReadOptions& options) {
    for (const std::string_view list : {words::logEpochs, std::string_view("step|globalstep")}) {
        for (std::size_t column = 0; column < frame.names.size(); ++column) {
            const std::string name = replaceAll(lowerCase(frame.names[column]), "_", "");
            const bool isChosen = contains(options.columns, frame.names[column], &ColumnChoice::column);
            if (isOneOf(name, list) && !isChosen && contentOf(frame, column).isNumeric()) {
                return column;
            }
        }
    }
    return std::nullopt;
}

/// The rows that agree in every column of names or folds. Without a column of folds, the epochs start over for each.
std::vector<Training> trainingsOf(const Frame& frame, std::optional<std::size_t> epochs) {
    std::vector<std::size_t> keys;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const Topic topic = understand(frame.names[column]).topic;
        const ColumnContent content = contentOf(frame, column);
        const bool namesRows = labelsRows(topic) || (topic == Topic::Unknown && content.isText());
        if (column != epochs && namesRows && !content.hasFractions() && lowerCase(frame.names[column]) != "step") {
            keys.push_back(column);
        }
    }

    std::vector<Training> trainings;
    std::map<std::string, std::size_t> current;
    const auto epochOf = [&](std::size_t row) {
        return epochs ? parseNumber(frame.text(row, *epochs), DecimalMark::Point) : std::nullopt;
    };
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        std::string key;
        for (const std::size_t column : keys) {
            key.append(frame.text(row, column)).push_back('\n');
        }
        const auto [entry, isNew] = current.try_emplace(key, trainings.size());
        const bool startsOver = !isNew && epochOf(row) && epochOf(row) < epochOf(trainings[entry->second].back());
        if (isNew || startsOver) {
            entry->second = trainings.size();
            trainings.emplace_back();
        }
        trainings[entry->second].push_back(row);
    }
    return trainings;
}

/// The score by which an epoch is the best: the user's metric, and else a validation score before any other.
std::optional<std::size_t> decidingColumnOf(const Frame& frame, const ReadOptions& options) {
    std::optional<std::size_t> best;
    std::tuple<bool, bool, bool, bool> bestRank;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const ColumnName name = understand(frame.names[column]);
        const bool isOuter = frame.statedRole(column) == Role::Outer;
        const std::tuple rank(!options.metric.empty() && metricKey(name.metric) == metricKey(options.metric),
                              name.part == Part::Validation, name.part != Part::Unstated,
                              lowerCase(name.metric) != "loss");
        const bool isHeldOut =
            isOuter || (name.topic == Topic::Score && name.part != Part::Train && !frame.statedRole(column));
        if (isHeldOut && (!best || rank > bestRank)) {
            best = column;
            bestRank = rank;
        }
    }
    return best;
}

/// Training improves a score, so one that falls in most folds is a loss.
bool fallsInTraining(const Frame& frame, const std::vector<Training>& trainings, std::size_t column) {
    const auto falls = [&](const Training& rows) {
        const auto first = PrintedNumber::read(frame.text(rows.front(), column));
        const auto last = PrintedNumber::read(frame.text(rows.back(), column));
        return first && last && last->value < first->value;
    };
    return 2 * std::ranges::count_if(trainings, falls) > std::ssize(trainings);
}

std::size_t chosenRow(const Frame& frame, const Training& rows, std::size_t deciding, EpochChoice choice, bool isLoss) {
    std::size_t chosen = rows.back();
    std::optional<double> best;
    for (const std::size_t row : rows) {
        const auto score = PrintedNumber::read(frame.text(row, deciding));
        if (score && (choice == EpochChoice::Last || !best || (isLoss ? score->value < *best : score->value > *best))) {
            chosen = row;
            best = score->value;
        }
    }
    return chosen;
}

/// Early stopping takes a few epochs, so a training that ends after its first has more likely crashed.
std::optional<Diagnostic> doubtAboutShortTraining(const Frame& frame, const std::vector<Training>& trainings,
                                                  std::size_t scores) {
    constexpr std::size_t usualEpochs = 3;
    const auto shortest = std::ranges::find_if(trainings, [&](const Training& rows) {
        return rows.size() == 1 && !isMissing(frame.text(rows.front(), scores));
    });
    const auto usual =
        std::ranges::count_if(trainings, [](const Training& rows) { return rows.size() >= usualEpochs; });
    if (shortest == trainings.end() || 2 * usual <= std::ssize(trainings)) {
        return std::nullopt;
    }
    return Diagnostic::question(
        "training_cut_short", "This fold has one epoch, and most have several. It was counted as finished.",
        {"If it crashed, write NA for its score."}, frame.grid->placeOfRow(frame.rows[shortest->front()]));
}

Diagnostic whichEpoch(Place place) {
    const auto choice = [](EpochChoice epoch, std::string label) { return choiceOf(epoch, std::move(label)); };
    return Diagnostic::question(
        "only_progress", "Each fold has several scores, apparently one per epoch. Which epoch counts?",
        {"The best epoch’s score is optimistic, since it was picked on the rows that score it.",
         {choice(EpochChoice::Last, "Each fold’s last epoch"), choice(EpochChoice::Best, "Each fold’s best epoch")}},
        std::move(place));
}

} // namespace

void keepOneEpochOfEachFold(Frame& frame, const ReadOptions& options) {
    const std::optional<std::size_t> epochs = epochColumnOf(frame, options);
    const std::optional<std::size_t> deciding =
        epochs || frame.rowsAreEpochs ? decidingColumnOf(frame, options) : std::nullopt;
    const std::vector<Training> trainings = deciding ? trainingsOf(frame, epochs) : std::vector<Training>();
    const auto differInEpoch = [&](const Training& rows) {
        return rows.size() > 1 && (!epochs || frame.text(rows.front(), *epochs) != frame.text(rows.back(), *epochs));
    };
    if (std::ranges::none_of(trainings, differInEpoch)) {
        return;
    }

    const std::optional<Direction> known = metricKindOf(understand(frame.names[*deciding]).metric).direction;
    const bool isLoss = known ? known == Direction::Lower : fallsInTraining(frame, trainings, *deciding);
    std::vector<std::size_t> kept;
    bool choosesEpoch = false;
    for (const Training& rows : trainings) {
        const bool hasOwnRow = epochs && isMissing(frame.text(rows.back(), *epochs));
        choosesEpoch = choosesEpoch || !hasOwnRow;
        const std::size_t chosen =
            hasOwnRow ? rows.back()
                      : chosenRow(frame, rows, *deciding, options.epoch.value_or(EpochChoice::Last), isLoss);
        for (const std::size_t row : rows) {
            (row == chosen ? kept : frame.otherEpochs).push_back(frame.rows[row]);
        }
    }

    if (choosesEpoch && !options.epoch) {
        frame.questions.push_back(whichEpoch(frame.grid->placeOfRow(frame.rows.front())));
    } else if (choosesEpoch && options.epoch == EpochChoice::Best) {
        frame.notes.push_back(Diagnostic::note(
            codes::bestEpoch, cat("Each fold’s scores are those of its epoch with the ",
                                  isLoss ? "lowest " : "highest ", inQuotes(frame.label(*deciding)),
                                  ". They are optimistic, since that epoch was picked on the same rows.")));
        if (!known && isLoss) {
            frame.questions.push_back(
                Diagnostic::question(codes::bestEpoch,
                                     cat(inQuotes(frame.label(*deciding)),
                                         " falls in training, so its lowest value was taken for its best."),
                                     {}));
        }
    } else if (choosesEpoch) {
        frame.notes.push_back(Diagnostic::note("last_epoch", "Each fold’s scores are those of its last epoch."));
    }
    appendIfAny(frame.questions, choosesEpoch ? doubtAboutShortTraining(frame, trainings, *deciding) : std::nullopt);
    frame.rows = std::move(kept);
    frame.rowsAreEpochs = true;
}

} // namespace ncv::inline import
