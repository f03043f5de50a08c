#include "core/import/predictions/prediction_cases.h"

#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/prediction_names.h"
#include "core/import/predictions/column_contents.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/predictions/ranking.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline import {
namespace {

/// The model's first column that holds scores.
std::size_t scoreColumnOf(const ModelCases& cases) {
    const std::vector<ColumnMapping>& columns = cases.cases.front().from->table.mapping.columns;
    const auto holdsScores = [&](const ColumnMapping& mapped) {
        return mapped.model == cases.columnsName && isOutputRole(mapped.role);
    };
    return std::ranges::find_if(columns, holdsScores) - columns.begin();
}

/// The column of labels that was left out because the scores should imply it.
std::optional<std::size_t> impliedLabelColumn(const PredictionTable& from, const std::string& model) {
    for (std::size_t column = 0; column < from.table.mapping.columns.size(); ++column) {
        const ColumnMapping& mapped = from.table.mapping.columns[column];
        const std::optional<OutputName> name = outputNameOf(from.table.frame.names[column]);
        const bool isImplied = mapped.role == Role::Ignore && mapped.whyIgnored == OmissionReason::Repetition;
        if (isImplied && mapped.model == model && (!name || name->kind == OutputName::Kind::Prediction)) {
            return column;
        }
    }
    return std::nullopt;
}

/// The scores of the rows that have a predicted label, with that label in the place of the truth.
Predictions againstLabels(const Predictions& predictions, const ModelCases& cases) {
    std::map<const PredictionTable*, std::optional<std::size_t>> labelColumns;
    PredictedRows rows{.classes = predictions.rows->classes};
    std::vector<double> scores;
    for (std::size_t row = 0; row < cases.cases.size(); ++row) {
        const PredictionTable* from = cases.cases[row].from;
        if (!labelColumns.contains(from)) {
            labelColumns[from] = impliedLabelColumn(*from, cases.columnsName);
        }
        const std::optional<std::size_t> column = labelColumns[from];
        if (!column) {
            continue;
        }
        const std::string label = classLabelOf(from->table.frame.text(cases.cases[row].row, *column),
                                               from->table.mapping.columns[*column].mark);
        if (const auto found = std::ranges::find(rows.classes, label); found != rows.classes.end()) {
            rows.truth.push_back(static_cast<double>(found - rows.classes.begin()));
            scores.push_back(predictions.values[row]);
        }
    }
    return {Shared(std::move(rows)), predictions.output, std::move(scores)};
}

Diagnostic questionOnScores(const ModelCases& cases, std::size_t labelColumn, bool isConfidence) {
    const PredictedCase& first = cases.cases.front();
    const std::size_t scoreColumn = scoreColumnOf(cases);
    const auto nameOf = [&](std::size_t column) { return inQuotes(first.from->table.frame.names[column]); };
    const auto leavingOut = [](std::size_t column, std::string label) {
        return choiceOf(Role::Ignore, std::move(label), cat("#", column + 1));
    };
    return Diagnostic::question(
        "labels_contradict_scores",
        isConfidence
            ? cat(nameOf(scoreColumn), " is never below 0.5, so it was taken for the confidence in the class that ",
                  nameOf(labelColumn), " gives.")
            : cat(nameOf(labelColumn), " does not agree with ", nameOf(scoreColumn), ". Which of them should be used?"),
        {.choices = {leavingOut(scoreColumn, cat("The labels in ", nameOf(labelColumn))),
                     leavingOut(labelColumn, cat(nameOf(scoreColumn), ", as the score of the positive class"))}},
        {first.from->source});
}

} // namespace

void requireKnownCut(const Predictions& predictions, const ModelCases& cases) {
    if (predictions.output == OutputKind::DecisionValues && std::ranges::min(predictions.values) >= 0) {
        const auto highest = std::ranges::max_element(predictions.values) - predictions.values.begin();
        throw Refusal("unknown_cut",
                      "This score is too large for a probability, and no score is below 0, so the cut-off is unknown.",
                      {"Give probabilities from 0 to 1, or subtract your cut-off from the scores."},
                      cases.cases[highest].placeOf(scoreColumnOf(cases)));
    }
}

void turnRound(Predictions& predictions) {
    std::ranges::for_each(predictions.values, [&](double& score) { score = reversedScore(score, predictions.output); });
}

bool reconcileWithLabels(Predictions& predictions, const ModelCases& cases, bool hasOwnThreshold, ScoreDoubts& doubts) {
    const PredictionTable& from = *cases.cases.front().from;
    const std::optional<std::size_t> column = impliedLabelColumn(from, cases.columnsName);
    if (!column) {
        return false;
    }
    const Predictions labelled = againstLabels(predictions, cases);
    RowList all(labelled.values.size());
    std::iota(all.begin(), all.end(), 0);
    if (all.empty()) {
        return false;
    }

    // Not quite 1, since an SVM's labels and probabilities part near the cut, and folds may have cuts of their own.
    constexpr double leastAgreement = 0.95;
    const Ranking ranking = rankingOf(labelled, all);
    const double agreement = ranking.hasBothClasses() ? ranking.areaUnderRoc() : 1;
    const std::string name = inQuotes(from.table.frame.names[*column]);
    const bool isReversed = agreement <= 1 - leastAgreement;
    constexpr double even = 0.5;
    if (ranking.hasBothClasses() && predictions.output == OutputKind::Probabilities &&
        all.size() == predictions.values.size() && std::ranges::min(predictions.values) >= even &&
        agreement < leastAgreement) {
        for (const RowIndex row : all) {
            predictions.values[row] =
                labelled.rows->classAt(row) == 1 ? predictions.values[row] : 1 - predictions.values[row];
        }
        doubts.questions.push_back(questionOnScores(cases, *column, /*isConfidence=*/true));
        return true;
    }
    if (isReversed) {
        turnRound(predictions);
        doubts.notes.push_back(Diagnostic::note("scores_turned_round", cat(name, " shows that higher scores mean ",
                                                                           inQuotes(predictions.rows->classes.front()),
                                                                           ", so they were reversed.")));
    } else if (agreement < leastAgreement) {
        doubts.questions.push_back(questionOnScores(cases, *column, /*isConfidence=*/false));
        return true;
    }

    const auto differs = [&](RowIndex row) {
        return (labelled.predictedClass(row, usualThreshold) == labelled.rows->classAt(row)) == isReversed;
    };
    if (const auto rows = static_cast<std::size_t>(std::ranges::count_if(all, differs)); rows > 0) {
        Diagnostic differing =
            Diagnostic::note("labels_differ",
                             cat("In ", counted(rows, "row"), ", ", name, " differs from what a cut-off of ",
                                 exactText(predictions.cutFor(usualThreshold)), " gives. The figures use the scores."),
                             {"If you used another threshold, set it."});
        // More than a few rows near the cut show that the source used another.
        constexpr std::size_t rowsPerStray = 10;
        if (!hasOwnThreshold && rows > 2 && rows * rowsPerStray > all.size()) {
            differing.severity = Severity::Question;
            differing.remedy.choices = questionOnScores(cases, *column, /*isConfidence=*/false).remedy.choices;
        }
        (differing.severity == Severity::Question ? doubts.questions : doubts.notes).push_back(std::move(differing));
    }
    return true;
}

} // namespace ncv::inline import
