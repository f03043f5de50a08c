#include "core/import/roles/mapping.h"

#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/guess.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

std::size_t findColumn(const Frame& frame, const std::string& wanted) {
    const auto count = frame.names.size();
    if (!wanted.starts_with('#')) {
        if (const auto exact = std::ranges::find(frame.names, wanted); exact != frame.names.end()) {
            return static_cast<std::size_t>(exact - frame.names.begin());
        }
        for (std::size_t column = 0; column < count; ++column) {
            if (caseFolded(frame.label(column)) == caseFolded(wanted)) {
                return column;
            }
        }
    }
    const auto number = labelNumber(std::string_view(wanted).substr(wanted.starts_with('#') ? 1 : 0));
    if (number && *number >= 1 && static_cast<std::size_t>(*number) <= count) {
        return static_cast<std::size_t>(*number) - 1;
    }
    std::vector<std::string> names;
    for (std::size_t column = 0; column < count; ++column) {
        names.push_back(inQuotes(frame.label(column)));
    }
    throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(wanted), "."),
                  {cat("The columns are ", listInWords(names, 20), ".")});
}

/// A column named "outer" that counts 1, 2, 3 numbers the folds only if the scores stand in another.
bool hasFractionsElsewhere(const Frame& frame) {
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const Part part = understand(frame.names[column]).part;
        const ColumnContent content = contentOf(frame, column);
        if (part != Part::Inner && part != Part::Train && content.numbers > content.wholeNumbers) {
            return true;
        }
    }
    return false;
}

/// A name can mislead: "test_location" holds no score, and "split" may hold "train" and "test".
void correctByContent(const Frame& frame, GuessedColumn& column) {
    ColumnName& name = column.name;
    const std::string_view first = frame.rows.empty() ? "" : frame.text(0, column.index);
    const bool isText = column.content.numbers == 0 && column.content.texts > 0;
    const bool isVague = name.topic == Topic::Score && name.metric.empty() && !name.extra.empty();
    if (isText && name.topic != Topic::Params && name.topic != Topic::Other &&
        (isFoldLabel(first) || namesRepeat(first)) && name.topic != Topic::Model) {
        name.topic = namesRepeat(first) ? Topic::Repeat : Topic::Fold;
    } else if (isVague && (isText || column.content.isWhole()) && name.part != Part::Unstated) {
        name.topic = name.part == Part::Train || name.part == Part::Inner ? Topic::Other : Topic::Site;
    } else if (name.topic == Topic::Score && name.metricAndExtra.empty() && name.part == Part::Outer &&
               column.content.isWhole() && isCounting(frame, column.index) && hasFractionsElsewhere(frame)) {
        name.topic = Topic::Counter;
    } else if (name.topic == Topic::Score && isText && !contains(first, '.') &&
               !isDigit(first.empty() ? ' ' : first.front()) && name.part == Part::Unstated) {
        name = {.topic = Topic::Unknown, .extra = frame.names[column.index]}; // loss = "hinge"
    } else if (isText && name.topic <= Topic::Index && (first.starts_with('{') || contains(first, '='))) {
        name = {Topic::Params};
    } else if (column.content.numbers > column.content.wholeNumbers && name.topic >= Topic::Index &&
               name.topic <= Topic::MetricName && !isFoldLabel(first)) {
        name = {.topic = name.topic == Topic::MetricName ? Topic::Score : Topic::Unknown,
                .extra = name.topic == Topic::MetricName ? "" : frame.names[column.index]};
    }
}

void guessSize(Guess& guess) {
    GuessedColumn* best = nullptr;
    for (GuessedColumn& column : guess.columns) {
        // scikit-learn's test_size=0.2 is a setting, not a count.
        const bool isShare = column.isAbout(Topic::Size) && guess.frame.text(0, column.index).starts_with("0.") &&
                             guess.distinct({&column}) == 1;
        const auto rank = [](const GuessedColumn& c) {
            return c.name.part == Part::CrossValidation ? Part::Validation : c.name.part;
        };
        if (column.isAbout(Topic::Size) && !isShare && (!best || rank(column) > rank(*best))) {
            best = &column;
        }
    }
    if (best && !guess.has(Role::Size)) {
        best->mapping.role = Role::Size;
    }
}

/// An unknown column is a hyperparameter if it has a usual name, or if its numbers recur as those of a grid do.
void guessHyperparameters(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        const std::string& name = guess.frame.names[column.index];
        const bool recurs = column.isAbout(Topic::Unknown) && column.content.isNumeric() && !name.empty() &&
                            guess.distinct({&column}) < guess.frame.rows.size();
        if (column.isAbout(Topic::Params) || column.isAbout(Topic::Parameter) || recurs ||
            (column.isAbout(Topic::Unknown) && isUsualHyperparameter(name))) {
            column.mapping.role = Role::Params;
        }
        if (column.mapping.role != Role::Params) {
            continue;
        }
        const std::string_view first = guess.frame.text(0, column.index);
        if (column.name.topic == Topic::Params || first.starts_with('{') || contains(first, '=')) {
            const bool ofOneModel = std::ranges::any_of(
                guess.with(Role::Outer), [&](auto* outer) { return outer->mapping.model == column.name.extra; });
            column.mapping.model = ofOneModel ? column.name.extra : "";
        } else {
            column.mapping.parameter = column.name.topic == Topic::Parameter && !column.name.extra.empty()
                                           ? column.name.extra
                                           : guess.frame.label(column.index);
        }
    }
}

OmissionReason whyIgnored(const Guess& guess, const GuessedColumn& column) {
    if (column.chosen) {
        return OmissionReason::UsersChoice;
    }
    switch (column.name.topic) {
    case Topic::Unknown:
        return OmissionReason::Unrecognised;
    case Topic::Score:
        return column.name.isMean ? OmissionReason::Summary : OmissionReason::Unpaired;
    case Topic::Spread:
        return column.name.isMean ? OmissionReason::Summary : OmissionReason::Spread;
    default:
        return namesDuration(guess.frame.names[column.index]) ? OmissionReason::Duration : OmissionReason::NotAScore;
    }
}

} // namespace

std::vector<std::size_t> Mapping::columnsWith(Role role) const {
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].role == role) {
            found.push_back(column);
        }
    }
    return found;
}

std::optional<std::size_t> Mapping::columnWith(Role role) const {
    const std::vector<std::size_t> found = columnsWith(role);
    return found.empty() ? std::nullopt : std::optional(found.front());
}

Mapping guessMapping(const Frame& frame, const ReadOptions& options) {
    if (frame.rows.empty() || frame.names.empty()) {
        return {.columns = std::vector<ColumnMapping>(frame.names.size()), .obstacle = onlySummaries()};
    }
    Guess guess{frame, options};
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        guess.columns.push_back({column, understand(frame.names[column]), contentOf(frame, column)});
        correctByContent(frame, guess.columns.back());
    }
    for (const ColumnChoice& choice : options.columns) {
        GuessedColumn& column = guess.columns[findColumn(frame, choice.column)];
        column.chosen = true;
        column.mapping.role = choice.role;
    }
    guessKeys(guess);
    guessScores(guess);
    guessSize(guess);
    guessHyperparameters(guess);
    guessDecimalMarks(guess);
    askWhetherGrid(guess);
    guess.result.obstacle = obstacleOf(guess);
    for (GuessedColumn& column : guess.columns) {
        column.mapping.whyIgnored = whyIgnored(guess, column);
        guess.result.columns.push_back(std::move(column.mapping));
    }
    return std::move(guess.result);
}

} // namespace ncv
