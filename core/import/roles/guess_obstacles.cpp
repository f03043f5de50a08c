#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/import/roles/guess.h"
#include "core/study/cell.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

/// The cell's number under either decimal mark, or 0 if it has none.
double numberOrZero(const Frame& frame, std::size_t row, std::size_t column) {
    return typedScoreCell(frame.text(row, column), DecimalMark::Comma).number().value_or(0);
}

/// Whether the user chose a column of outer scores, or one is plainly named as the held-out score of named folds.
bool hasCertainOuterScores(Guess& guess) {
    const bool allIsNamed = guess.result.foldsAreNamed && guess.result.scoresAreNamed;
    return std::ranges::any_of(guess.with(Role::Outer), [&](const GuessedColumn* column) {
        const bool namesHeldOutScore = !column->name.isMean && column->name.part != Part::Unstated;
        return column->chosenByUser || (allIsNamed && namesHeldOutScore);
    });
}

/// Whether the column that was taken for the folds is named like the trial number of a tuner such as Optuna.
bool foldsAreTrials(Guess& guess) {
    return std::ranges::any_of(guess.with(Role::Fold), [&](const GuessedColumn* column) {
        const std::string name = lowerCase(guess.frame.names[column->index]);
        return !column->chosenByUser && isOneOf(name, "number|trial|trial_id|trial_number|trial id");
    });
}

/// Whether the rows are the candidates of one search, as in scikit-learn's cv_results_.
bool isSearch(Guess& guess) {
    if (hasCertainOuterScores(guess)) {
        return false;
    }

    const bool hasMeanTestScore =
        std::ranges::any_of(guess.frame.names, [](const std::string& name) { return name.starts_with("mean_test_"); });
    const bool hasFoldColumn = std::ranges::any_of(
        guess.with(Role::Fold), [](const GuessedColumn* column) { return column->name.topic == Topic::Fold; });
    if (guess.mentions(Topic::SearchOnly) && (hasMeanTestScore || !hasFoldColumn)) {
        return true;
    }
    if (!guess.has(Role::Params)) {
        return false;
    }
    return foldsAreTrials(guess) || (hasMeanTestScore && !hasFoldColumn);
}

/// By its name, or by cells such as "0.85 ± 0.02" and "0.85 (0.02)".
bool isColumnOfMeans(const Frame& frame, const GuessedColumn& column) {
    const std::string_view first = frame.text(0, column.index);
    return column.name.isMean || contains(first, "±") || contains(first, "+/-") || contains(first, " (");
}

/// Whether there are several models, with a single row for each of their series.
bool hasOneRowPerModel(Guess& guess) {
    const GuessedColumns models = guess.with(Role::Model);
    if (models.empty() || guess.countDistinct(models) <= 1) {
        return false;
    }
    return guess.identifiesRows(guess.withAny({Role::Model, Role::Metric, Role::DataSet, Role::Part}));
}

bool holdsOnlyMeans(Guess& guess) {
    const GuessedColumns outers = guess.with(Role::Outer);
    if (outers.empty()) {
        const bool hasMeans = std::ranges::any_of(
            guess.columns, [&](const GuessedColumn& column) { return isColumnOfMeans(guess.frame, column); });
        return hasMeans || guess.mentions(Topic::Spread);
    }
    if (guess.result.foldsAreNamed || std::ranges::any_of(outers, &GuessedColumn::chosenByUser)) {
        return false;
    }

    const bool hasSpread = std::ranges::any_of(guess.columns, [](const GuessedColumn& column) {
        return column.name.topic == Topic::Spread && !column.name.isMean;
    });
    const bool outersAreMeans =
        std::ranges::all_of(outers, [&](const GuessedColumn* column) { return isColumnOfMeans(guess.frame, *column); });
    return hasSpread || outersAreMeans || hasOneRowPerModel(guess);
}

/// A shorter table is more likely one of folds than one of cases.
constexpr std::size_t leastRowsOfCases = 30;

/// Whether the user, or the name of a column, says that the rows are folds.
bool rowsAreKnownAsFolds(Guess& guess) {
    const bool userSaysSo =
        guess.options.unknownColumns || std::ranges::any_of(guess.columns, &GuessedColumn::chosenByUser);
    const bool scoreNamesPart = std::ranges::any_of(
        guess.with(Role::Outer), [](const GuessedColumn* column) { return column->name.part != Part::Unstated; });
    return userSaysSo || scoreNamesPart || guess.mentions(Topic::Fold) || guess.has(Role::Repeat);
}

/// The largest magnitude in the column's first rows. The frame must have leastRowsOfCases rows.
double scaleOfColumn(const Frame& frame, std::size_t column) {
    double largest = 0;
    for (std::size_t row = 0; row < leastRowsOfCases; ++row) {
        largest = std::max(largest, std::abs(numberOrZero(frame, row, column)));
    }
    return largest;
}

/// Many rows that are not named as folds, of unknown columns on unlike scales, are more likely cases than scores.
bool holdsCases(Guess& guess) {
    if (guess.frame.rows.size() < leastRowsOfCases || !guess.frame.hasHeader || rowsAreKnownAsFolds(guess)) {
        return false;
    }

    std::vector<double> scales;
    bool hasCountsOrCategories = false;
    for (const GuessedColumn& column : guess.columns) {
        const bool isUnknown = column.name.topic == Topic::Unknown || column.name.topic == Topic::DataSet;
        if (!isUnknown || isCounting(guess.frame, column.index)) {
            continue;
        }
        if (column.content.isWhole() || column.content.texts > column.content.numbers) {
            hasCountsOrCategories = true;
        }
        if (column.content.isNumeric()) {
            scales.push_back(scaleOfColumn(guess.frame, column.index));
        }
    }

    // Among many measurements, one may be named like a score by chance: "radius error".
    constexpr std::size_t leastColumnsBesideScore = 10;
    const std::size_t leastColumns = guess.result.scoresAreNamed ? leastColumnsBesideScore : 2;
    // Among fractions alone, one column off the scale is just a bad model, so the extreme at each end is left out.
    const std::size_t trimmed = hasCountsOrCategories ? 0 : 1;
    if (scales.size() < leastColumns + 2 * trimmed) {
        return false;
    }

    constexpr double widestRatioOfScores = 4; // Models of one problem seldom differ by more.
    std::ranges::sort(scales);
    const double smallest = scales[trimmed];
    const double largest = scales[scales.size() - 1 - trimmed];
    return largest > widestRatioOfScores * smallest;
}

/// Whether the column's numbers never fall, and end higher than they begin.
bool risesDownTheRows(const Frame& frame, const GuessedColumn& column) {
    if (!column.content.isNumeric()) {
        return false;
    }
    std::vector<double> values;
    for (std::size_t row = 0; row < frame.rows.size(); ++row) {
        values.push_back(numberOrZero(frame, row, column.index));
    }
    return std::ranges::is_sorted(values) && values.front() < values.back();
}

} // namespace

void askWhetherGrid(Guess& guess) {
    const GuessedColumns outers = guess.with(Role::Outer);
    if (outers.empty() || outers.front()->chosenByUser || guess.result.foldsAreNamed || guess.has(Role::Inner)) {
        return;
    }

    // A grid tries each setting once, and two rows would rise by chance.
    constexpr std::size_t leastCandidates = 3;
    const GuessedColumns params = guess.with(Role::Params);
    if (params.empty() || guess.frame.rows.size() < leastCandidates || !guess.identifiesRows(params)) {
        return;
    }

    for (const GuessedColumn* column : params) {
        if (risesDownTheRows(guess.frame, *column)) {
            guess.ask("folds_or_candidates",
                      cat(guess.quoted(*column), " rises from row to row, as among the candidates of one search, whose "
                                                 "scores are no estimate. Are the rows really outer folds?"),
                      *column, {guess.choice(Role::Outer, *outers.front())});
            return;
        }
    }
}

std::optional<Diagnostic> obstacleOf(Guess& guess) {
    if (isSearch(guess)) {
        return Diagnostic::refusal(
            "search_candidates",
            "The rows are the candidates or trials of one hyperparameter search, not outer folds, and their scores are "
            "optimistic.",
            {"Run the search inside an outer cross-validation, and give one score for each outer fold."});
    }
    if (holdsCases(guess)) {
        return Diagnostic::refusal(
            codes::tableOfCases, "This looks like a table of cases, not of fold scores.",
            {"Cross-validate a model on it or, if each row does hold the scores of one fold, say which columns they "
             "are.",
             {{.setting = Setting::RunOnData, .label = "Run on data"},
              {Setting::UnknownColumns, std::string(keyword(UnknownColumns::Models)), "Read as scores"},
              namingTheOuterColumn()}});
    }

    // Inner scores are means by nature, and their outer scores may come in another file.
    const bool hasOnlyInner = guess.has(Role::Inner) && !guess.has(Role::Outer);
    if (!hasOnlyInner && holdsOnlyMeans(guess)) {
        return onlySummaries();
    }
    if (guess.withAny({Role::Outer, Role::Inner, Role::Train, Role::Params}).empty()) {
        return Diagnostic::refusal(
            "no_scores", "No column of scores was found.",
            {"Name the column of outer scores \"outer\", or say which it is.", {namingTheOuterColumn()}});
    }
    return std::nullopt;
}

} // namespace ncv
