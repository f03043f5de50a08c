#include "core/import/roles/claims.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"
#include "core/study/cell.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline import {
namespace {

Columns columnsWith(const ColumnFacts& facts, const Mapping& mapping, std::initializer_list<Role> roles) {
    return facts.where([&](const Column& column) { return contains(roles, mapping.columns[column.index].role); });
}

bool isChosen(const Column* column) {
    return column->chosen.has_value();
}

bool isSearch(const ColumnFacts& facts, const Mapping& mapping) {
    const auto isFoldsOwnScore = [&](const Column* column) {
        const bool namesPart = !column->name.isMean && column->name.part != Part::Unstated;
        return isChosen(column) || (mapping.foldsAreNamed && mapping.scoresAreNamed && namesPart);
    };
    if (std::ranges::any_of(columnsWith(facts, mapping, {Role::Outer}), isFoldsOwnScore)) {
        return false;
    }

    const Columns folds = columnsWith(facts, mapping, {Role::Fold});
    const bool hasFolds =
        std::ranges::any_of(folds, [](const Column* column) { return column->name.topic == Topic::Fold; });
    const bool numbersTrials = std::ranges::any_of(folds, [&](const Column* column) {
        return !isChosen(column) &&
               isOneOf(lowerCase(facts.header(*column)), "number|trial|trial_id|trial_number|trial id");
    });
    const bool hasMeanTest = std::ranges::any_of(
        facts.frame().names, [](const std::string& name) { return name.starts_with("mean_test_"); });

    if (facts.mentions(Topic::SearchOnly) && (hasMeanTest || !hasFolds)) {
        return true;
    }
    return mapping.columnWith(Role::Params) && (numbersTrials || (hasMeanTest && !hasFolds));
}

bool holdsOnlyMeans(const ColumnFacts& facts, const Mapping& mapping) {
    const auto isMean = [&](const Column* column) {
        const std::string_view first = facts.text(0, *column);
        return column->name.isMean || contains(first, "±") || contains(first, "+/-") ||
               (contains(first, " (") && !contains(first, '='));
    };
    const Columns outers = columnsWith(facts, mapping, {Role::Outer});
    if (outers.empty()) {
        const bool hasMeans = !facts.where([&](const Column& column) { return isMean(&column); }).empty();
        return !mapping.columnWith(Role::Inner) && (hasMeans || facts.mentions(Topic::Spread));
    }
    if (mapping.foldsAreNamed || std::ranges::any_of(outers, isChosen)) {
        return false;
    }

    const bool hasSpread = std::ranges::any_of(columnsWith(facts, mapping, {Role::Ignore}), [](const Column* column) {
        return column->name.topic == Topic::Spread && !column->name.isMean;
    });
    const Columns models = columnsWith(facts, mapping, {Role::Model});
    const Columns series = columnsWith(facts, mapping, {Role::Model, Role::Metric, Role::DataSet, Role::Part});
    const bool hasRowForEachModel =
        !models.empty() && facts.distinct(models) > 1 && facts.distinct(series) == facts.rows();
    return hasSpread || hasRowForEachModel || std::ranges::all_of(outers, isMean);
}

/// Columns of unknown names may be data sets or folds, and then the means are enough.
Diagnostic refusalOfMeans(const ColumnFacts& facts, const Mapping& mapping) {
    Diagnostic refusal = onlySummaries(facts.frame().names);
    std::vector<Choice> choices = mapping.scoresAreNamed ? std::vector<Choice>() : choicesOfDataSets(facts);
    if (choices.empty()) {
        return refusal;
    }
    if (mapping.columnWith(Role::Outer)) {
        choices.push_back(choiceOf(Orientation::FoldsAcross, "The columns are folds"));
    }
    refusal.sentence =
        "The table does not say whether its columns are data sets, folds or metrics, and each needs a different test.";
    refusal.remedy.advice.insert(0, "If they are metrics, it holds only summaries. ");
    refusal.remedy.choices.insert(refusal.remedy.choices.begin(), choices.begin(), choices.end());
    return refusal;
}

/// Whether the unknown columns differ in scale more than the scores of any models would.
bool hasUnlikeScales(const ColumnFacts& facts, const Mapping& mapping, std::size_t rowsExamined) {
    std::vector<double> scales;
    bool hasCountsOrCategories = false;
    for (const Column& column : facts.all()) {
        const bool isUnknown = column.name.topic == Topic::Unknown || column.name.topic == Topic::DataSet;
        if (!isUnknown || isCounting(facts.frame(), column.index)) {
            continue;
        }
        hasCountsOrCategories =
            hasCountsOrCategories || column.content.isWhole() || column.content.texts > column.content.numbers;
        if (column.content.isNumeric()) {
            double& largest = scales.emplace_back();
            for (std::size_t row = 0; row < rowsExamined; ++row) {
                const Cell cell = typedScoreCell(facts.text(row, column), DecimalMark::Comma);
                largest = std::max(largest, std::abs(cell.number().value_or(0)));
            }
        }
    }

    // Among many measurements, one may be named like a score by chance: "radius error".
    const std::size_t leastColumns = mapping.scoresAreNamed ? 10 : 2;
    // Among fractions alone, one column off the scale is just a bad model.
    const std::size_t spared = hasCountsOrCategories ? 0 : 1;
    constexpr double widestRatio = 4;
    std::ranges::sort(scales);
    return scales.size() >= leastColumns + 2 * spared &&
           scales[scales.size() - 1 - spared] > widestRatio * scales[spared];
}

/// Many rows that are not named as folds, of unknown columns on unlike scales, are more likely cases than scores.
bool holdsCases(const ColumnFacts& facts, const Mapping& mapping) {
    constexpr std::size_t leastRows = 30;
    const bool isSettled = facts.options().unknownColumns || !facts.options().columns.empty();
    const bool namesPart = mapping.scoresAreNamed &&
                           std::ranges::any_of(columnsWith(facts, mapping, {Role::Outer}), [](const Column* column) {
                               return column->name.part != Part::Unstated;
                           });
    const bool namesDesign = facts.mentions(Topic::Fold) || mapping.columnWith(Role::Repeat);
    if (isSettled || namesPart || namesDesign || facts.rows() < leastRows || !facts.frame().hasHeader) {
        return false;
    }
    return hasUnlikeScales(facts, mapping, leastRows);
}

} // namespace

std::optional<Diagnostic> obstacleOf(const ColumnFacts& facts, const Mapping& mapping) {
    if (isSearch(facts, mapping)) {
        return candidatesOfSearch();
    }
    if (holdsCases(facts, mapping)) {
        const Choice runOnData{.setting = Setting::RunOnData, .label = "Run on data"};
        const Choice readAsScores = choiceOf(UnknownColumns::Models, "Read as scores");
        return Diagnostic::refusal(codes::tableOfCases, "This looks like a table of cases, not of fold scores.",
                                   {"Cross-validate a model on it. Or, if each row does hold the scores of one fold, "
                                    "say which columns they are.",
                                    {runOnData, readAsScores, namingTheOuterColumn()}});
    }
    if (holdsOnlyMeans(facts, mapping)) {
        return refusalOfMeans(facts, mapping);
    }
    if (columnsWith(facts, mapping, {Role::Outer, Role::Inner, Role::Train, Role::Params}).empty()) {
        return Diagnostic::refusal(
            codes::noScores, "No column of scores was found.",
            {"Name the column of outer scores \"outer\", or say which it is.", {namingTheOuterColumn()}});
    }
    return std::nullopt;
}

} // namespace ncv::inline import
