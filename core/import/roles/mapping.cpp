#include "core/import/roles/mapping.h"

#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/guess.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

/// An exact match comes before one in another case.
std::optional<std::size_t> columnByName(const Frame& frame, const std::string& name) {
    if (const auto exact = std::ranges::find(frame.names, name); exact != frame.names.end()) {
        return static_cast<std::size_t>(exact - frame.names.begin());
    }
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        if (caseFolded(frame.label(column)) == caseFolded(name)) {
            return column;
        }
    }
    return std::nullopt;
}

/// The number counts from 1.
std::optional<std::size_t> columnByNumber(const Frame& frame, std::string_view text) {
    const auto number = labelNumber(text);
    if (!number || *number < 1 || static_cast<std::size_t>(*number) > frame.names.size()) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(*number) - 1;
}

/// The column that the user means by a name, a number, or "#3", which can only be a number. Refuses if there is none.
std::size_t findColumn(const Frame& frame, const std::string& wanted) {
    std::string_view number = wanted;
    if (wanted.starts_with('#')) {
        number.remove_prefix(1);
    } else if (const auto named = columnByName(frame, wanted)) {
        return *named;
    }
    if (const auto numbered = columnByNumber(frame, number)) {
        return *numbered;
    }

    constexpr std::size_t mostNamesListed = 20;
    std::vector<std::string> names;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        names.push_back(inQuotes(frame.label(column)));
    }
    throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(wanted), "."),
                  {cat("The columns are ", listInWords(names, mostNamesListed), ".")});
}

/// scikit-learn's test_size=0.2 is a setting, not a count.
bool isConstantShare(const Guess& guess, GuessedColumn& column) {
    return guess.frame.text(0, column.index).starts_with("0.") && guess.countDistinct({&column}) == 1;
}

/// Ranks columns of sizes by how surely they count the outer fold's rows. "n_cv" ranks as low as "n_val".
Part rankOfSize(const GuessedColumn& column) {
    return column.name.part == Part::CrossValidation ? Part::Validation : column.name.part;
}

void guessSize(Guess& guess) {
    GuessedColumn* best = nullptr;
    for (GuessedColumn& column : guess.columns) {
        if (!column.isAbout(Topic::Size) || isConstantShare(guess, column)) {
            continue;
        }
        if (best == nullptr || rankOfSize(column) > rankOfSize(*best)) {
            best = &column;
        }
    }
    if (best != nullptr && !guess.has(Role::Size)) {
        best->mapping.role = Role::Size;
    }
}

/// An unknown column is a hyperparameter if it has a usual name, or if its numbers recur as those of a grid do.
bool holdsHyperparameters(const Guess& guess, GuessedColumn& column) {
    if (column.isAbout(Topic::Params) || column.isAbout(Topic::Parameter)) {
        return true;
    }
    if (!column.isAbout(Topic::Unknown)) {
        return false;
    }

    const std::string& name = guess.frame.names[column.index];
    if (isUsualHyperparameter(name)) {
        return true;
    }
    return !name.empty() && column.content.isNumeric() && !guess.identifiesRows({&column});
}

/// A column of whole sets may belong to one model ("Best RF Params"). Any other holds one parameter, and names it.
void nameHyperparameters(Guess& guess, GuessedColumn& column) {
    const ColumnName& name = column.name;
    if (name.topic == Topic::Params || looksLikeParamSet(guess.frame.text(0, column.index))) {
        const bool namesModel = std::ranges::any_of(
            guess.with(Role::Outer), [&](const GuessedColumn* outer) { return outer->mapping.model == name.extra; });
        column.mapping.model = namesModel ? name.extra : "";
    } else if (name.topic == Topic::Parameter && !name.extra.empty()) {
        column.mapping.parameter = name.extra;
    } else {
        column.mapping.parameter = guess.frame.label(column.index);
    }
}

void guessHyperparameters(Guess& guess) {
    for (GuessedColumn& column : guess.columns) {
        if (holdsHyperparameters(guess, column)) {
            column.mapping.role = Role::Params;
        }
        if (column.mapping.role == Role::Params) {
            nameHyperparameters(guess, column);
        }
    }
}

OmissionReason whyIgnored(const Guess& guess, const GuessedColumn& column) {
    if (column.chosenByUser) {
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
        if (namesDuration(guess.frame.names[column.index])) {
            return OmissionReason::Duration;
        }
        return OmissionReason::NotAScore;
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
    if (found.empty()) {
        return std::nullopt;
    }
    return found.front();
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
        column.chosenByUser = true;
        column.mapping.role = choice.role;
    }

    // Each step takes only columns that the steps before have left free.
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
