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
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

bool isSearch(Guess& guess) {
    const bool hasOwnOuter = std::ranges::any_of(guess.with(Role::Outer), [&](const GuessedColumn* column) {
        return column->chosen || (guess.result.foldsAreNamed && guess.result.scoresAreNamed && !column->name.isMean &&
                                  column->name.part != Part::Unstated);
    });
    const bool numbersTrials = std::ranges::any_of(guess.columns, [&](const GuessedColumn& column) {
        return column.mapping.role == Role::Fold && !column.chosen &&
               isOneOf(lowerCase(guess.frame.names[column.index]), "number|trial|trial_id|trial_number|trial id");
    });
    const bool hasMeanTest =
        std::ranges::any_of(guess.frame.names, [](const std::string& name) { return name.starts_with("mean_test_"); });
    const bool hasFolds =
        std::ranges::any_of(guess.with(Role::Fold), [](auto* column) { return column->name.topic == Topic::Fold; });
    return !hasOwnOuter && ((guess.mentions(Topic::SearchOnly) && (hasMeanTest || !hasFolds)) ||
                            ((numbersTrials || (hasMeanTest && !hasFolds)) && guess.has(Role::Params)));
}

bool holdsOnlyMeans(Guess& guess) {
    const std::vector<GuessedColumn*> outers = guess.with(Role::Outer);
    if (std::ranges::any_of(outers, &GuessedColumn::chosen)) {
        return false;
    }
    const auto isMean = [&](const GuessedColumn* column) {
        const std::string_view first = guess.frame.text(0, column->index);
        return column->name.isMean || contains(first, "±") || contains(first, "+/-") || contains(first, " (");
    };
    const bool hasSpread = std::ranges::any_of(
        guess.columns, [](auto& column) { return column.name.topic == Topic::Spread && !column.name.isMean; });
    if (outers.empty()) {
        return guess.mentions(Topic::Spread) ||
               std::ranges::any_of(guess.columns, [&](const GuessedColumn& column) { return isMean(&column); });
    }
    std::vector<GuessedColumn*> series = guess.with(Role::Model);
    const bool rowForEachModel = !series.empty() && guess.distinct(series) > 1;
    for (const Role role : {Role::Metric, Role::DataSet, Role::Part}) {
        std::ranges::copy(guess.with(role), std::back_inserter(series));
    }
    return !guess.result.foldsAreNamed && (hasSpread || std::ranges::all_of(outers, isMean) ||
                                           (rowForEachModel && guess.distinct(series) == guess.frame.rows.size()));
}

/// Many rows that are not named as folds, of unknown columns on unlike scales, are more likely cases than scores.
bool holdsCases(Guess& guess) {
    constexpr std::size_t leastRows = 30;
    const bool isSettled = guess.options.unknownColumns || std::ranges::any_of(guess.columns, &GuessedColumn::chosen);
    const bool namesPart =
        std::ranges::any_of(guess.with(Role::Outer), [](auto* column) { return column->name.part != Part::Unstated; });
    if (isSettled || namesPart || guess.frame.rows.size() < leastRows || !guess.frame.hasHeader ||
        guess.mentions(Topic::Fold) || guess.has(Role::Repeat)) {
        return false;
    }
    std::vector<double> scales;
    bool hasCountsOrCategories = false;
    for (const GuessedColumn& column : guess.columns) {
        const bool isUnknown = column.name.topic == Topic::Unknown || column.name.topic == Topic::DataSet;
        if (!isUnknown || isCounting(guess.frame, column.index)) {
            continue;
        }
        hasCountsOrCategories =
            hasCountsOrCategories || column.content.isWhole() || column.content.texts > column.content.numbers;
        if (column.content.isNumeric()) {
            double& largest = scales.emplace_back();
            for (std::size_t row = 0; row < leastRows; ++row) {
                const Cell cell = typedScoreCell(guess.frame.text(row, column.index), DecimalMark::Comma);
                largest = std::max(largest, std::abs(cell.number().value_or(0)));
            }
        }
    }
    // Among many measurements, one may be named like a score by chance: "radius error".
    const std::size_t leastColumns = guess.result.scoresAreNamed ? 10 : 2;
    // Among fractions alone, one column off the scale is just a bad model.
    const std::size_t spared = hasCountsOrCategories ? 0 : 1;
    std::ranges::sort(scales);
    return scales.size() >= leastColumns + 2 * spared && scales[scales.size() - 1 - spared] > 4 * scales[spared];
}

} // namespace

void askWhetherGrid(Guess& guess) {
    const std::vector<GuessedColumn*> outers = guess.with(Role::Outer);
    const std::vector<GuessedColumn*> params = guess.with(Role::Params);
    const std::size_t rows = guess.frame.rows.size();
    if (guess.result.foldsAreNamed || outers.empty() || outers.front()->chosen || params.empty() ||
        guess.has(Role::Inner) || rows < 3 || guess.distinct(params) < rows) {
        return;
    }
    const auto rises = [&](const GuessedColumn* column) {
        std::vector<double> values;
        for (std::size_t row = 0; row < rows; ++row) {
            values.push_back(
                typedScoreCell(guess.frame.text(row, column->index), DecimalMark::Comma).number().value_or(0));
        }
        return column->content.isNumeric() && std::ranges::is_sorted(values) && values.front() < values.back();
    };
    if (const auto rising = std::ranges::find_if(params, rises); rising != params.end()) {
        guess.ask("folds_or_candidates",
                  cat(guess.quoted(**rising), " rises from row to row, as among the candidates of one search, whose "
                                              "scores are no estimate. Are the rows really outer folds?"),
                  **rising, {guess.choice(Role::Outer, *outers.front())});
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
    if ((!guess.has(Role::Inner) || guess.has(Role::Outer)) && holdsOnlyMeans(guess)) {
        return onlySummaries();
    }
    if (!guess.has(Role::Outer) && !guess.has(Role::Inner) && !guess.has(Role::Train) && !guess.has(Role::Params)) {
        return Diagnostic::refusal(
            "no_scores", "No column of scores was found.",
            {"Name the column of outer scores \"outer\", or say which it is.", {namingTheOuterColumn()}});
    }
    return std::nullopt;
}

} // namespace ncv
