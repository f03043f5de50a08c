#include "core/report/checks/checks.h"

#include "core/base/text.h"
#include "core/report/number_format.h"
#include "core/report/prose/note_rules.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/reading_text.h"
#include "core/report/prose/results_text.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/prose/run_text.h"
#include "core/stats/folds/baseline.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/fold_checks.h"
#include "core/study/data_sets.h"
#include "core/study/metrics/metric.h"
#include "core/study/reading.h"
#include "core/study/study.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

namespace ncv::inline report {
namespace {

using Checks = std::vector<Check>;

/// Adds it unless the note of that code was given.
void addPassed(Checks& checks, std::string_view code, std::string title, std::string detail) {
    if (!contains(checks, code, &Check::code)) {
        checks.push_back({CheckState::Passed, std::string(code), std::move(title), std::move(detail)});
    }
}

void addNotes(Checks& checks, const std::vector<Diagnostic>& notes, CheckState state) {
    for (const Diagnostic& note : notes) {
        checks.push_back(checkOf(note, state));
    }
}

CheckState stateOf(const Diagnostic& note) {
    const auto rule = std::ranges::find(noteRules(), note.code, &NoteRule::code);
    return rule->weight == NoteWeight::Caution ? CheckState::Caution : CheckState::Information;
}

Checks checksOfNotes(const std::vector<Diagnostic>& notes) {
    return transformed(notes, [](const Diagnostic& note) { return checkOf(note, stateOf(note)); });
}

void addPassedSizes(Checks& checks, const ModelAnalysis& model) {
    const auto sizes = sizeRange(model);
    if (!sizes || model.folds.size() < 2) {
        return;
    }
    const std::string largest = fixedText(sizes->largest, 0);
    if (sizes->smallest == sizes->largest) {
        addPassed(checks, "unequal_sizes", "Fold sizes are equal",
                  cat("Each fold holds out ", largest, ", so weighting them changes nothing."));
    } else {
        addPassed(checks, "unequal_sizes", "Fold sizes are similar",
                  cat("They run from ", fixedText(sizes->smallest, 0), " to ", largest, " rows."));
    }
}

void addPassedScores(Checks& checks, const MetricView& view, const ModelAnalysis& model) {
    if (model.folds.size() > 1) {
        addPassed(checks, "failed_folds", cat("All ", counted(model.folds.size(), "fold"), " have a score"),
                  "Leaving out folds that failed would flatter the mean, since they are often the hard ones.");
    }
    if (canFindFarFold(model.folds)) {
        addPassed(checks, "far_fold", "No fold is far from the rest",
                  cat("The outer scores run from ", view.format(model.summary.min), " to ",
                      view.format(model.summary.max), "."));
    }
    addPassedSizes(checks, model);

    if (const Bounds bounds = view.metric.kind.bounds; std::isfinite(bounds.low) && std::isfinite(bounds.high)) {
        addPassed(checks, "scores_out_of_bounds",
                  cat("All scores lie between ", fixedText(bounds.low, 0), " and ", fixedText(bounds.high, 0)),
                  cat("That is the range of ", view.labelInSentence(), "."));
    }
    if (const auto baseline = checkAgainstBaseline(view.study, view.analysis, view.metric, model)) {
        addPassed(checks, "no_better_than_baseline", "The model beats guessing",
                  cat("It does better than ", guessPhrase(view, *baseline), "."));
    }
}

void addReading(Checks& checks, const Reading& reading) {
    if (reading.sources.empty()) {
        return;
    }
    const std::string read = cat("Read ", amountRead(reading));
    for (const Diagnostic& note : readingNotes(reading)) {
        if (note.code == "left_out") {
            checks.push_back(
                {CheckState::Information, note.code, cat(read, ", and left some parts out"), note.message()});
        } else {
            checks.push_back(checkOf(note, CheckState::Caution));
        }
    }
    addPassed(checks, "left_out", cat(read, ", and left none out"), "Every number of the source has its place.");
}

/// Whether the best two may differ by more than would matter.
void addRope(Checks& checks, const MetricView& view) {
    const auto interval = view.metric.comparison(view.metric.ranking[0], view.metric.ranking[1]).recommendedInterval;
    if (view.rope() == 0 || !interval) {
        return;
    }
    const std::string detail = cat("The ", view.level(), " CI of their difference is ", view.format(*interval),
                                   ", and the ROPE is ±", roundedText(view.rope(), 3),
                                   view.hasSeveralPairs() ? ". The CI is not adjusted for the number of pairs." : ".");
    if (interval->low >= -view.rope() && interval->high <= view.rope()) {
        checks.push_back({CheckState::Passed, "rope", "The top two lie within the ROPE of each other", detail});
    } else if (interval->low <= view.rope() && interval->high >= -view.rope()) {
        checks.push_back({CheckState::Caution, "rope", "The top two may differ by more than the ROPE", detail});
    }
}

void addUnfitModels(Checks& checks, const MetricView& view) {
    std::vector<std::string> unscored;
    for (const std::size_t index : modelsOn(view.study, view.metric.dataSet)) {
        const ModelAnalysis* model = view.metric.find(index);
        if (model == nullptr || !model->summary.mean) {
            unscored.push_back(modelTitle(view.study, index));
            continue;
        }
        for (const std::string_view code : {"scores_out_of_bounds", "failed_folds"}) {
            const NoteRule& rule = *std::ranges::find(noteRules(), code, &NoteRule::code);
            const auto sentence = rule.write({view, *model, model->summary});
            if (sentence && !contains(checks, code, &Check::code)) {
                checks.push_back({CheckState::Caution, std::string(code), std::string(rule.title),
                                  cat(model->name, ": ", *sentence)});
            }
        }
    }
    if (!unscored.empty()) {
        checks.push_back({CheckState::Caution, "not_compared", "Some models are not compared",
                          cat("There is no valid outer score of ", listInWords(unscored), ".")});
    }
}

void addFarFolds(Checks& checks, const MetricView& view) {
    const NoteRule& rule = *std::ranges::find(noteRules(), "far_fold", &NoteRule::code);
    std::vector<std::string> names;
    bool areAllChecked = true;
    for (const ModelAnalysis& model : view.metric.models) {
        areAllChecked = areAllChecked && canFindFarFold(model.folds);
        if (model.summary.mean && rule.write({view, model, model.summary})) {
            names.push_back(model.name);
        }
    }
    if (!names.empty()) {
        checks.push_back({CheckState::Caution, "far_fold", "A fold is far from the rest",
                          cat("See the summary of ", listInWords(names), ".")});
    } else if (areAllChecked) {
        addPassed(checks, "far_fold", "No fold is far from the rest", "Each model’s scores were checked on their own.");
    }
}

} // namespace

std::vector<Check> estimateChecks(const MetricView& view, const ModelAnalysis& model) {
    Checks checks = checksOfNotes(modelNotes(view, model));
    // The page of the gaps explains them.
    std::erase_if(checks,
                  [](const Check& check) { return isOneOf(check.code, "optimism_gap|train_gap|non_nested_gap"); });
    addNotes(checks, leakageNotes(view.study), CheckState::Caution);
    if (view.study.run) {
        addNotes(checks, runNotes(view.study), CheckState::Caution);
    }
    if (model.summary.mean) {
        addPassedScores(checks, view, model);
    }
    addReading(checks, view.study.reading);
    sortByState(checks);
    return checks;
}

std::vector<Check> gapChecks(const MetricView& view, const ModelAnalysis& model) {
    Checks checks = checksOfNotes(gapNotes(view, model));
    sortByState(checks);
    return checks;
}

std::vector<Check> runChecks(const MetricView& view, const ModelAnalysis& model) {
    Checks checks;
    addNotes(checks, runNotes(view.study), CheckState::Caution);
    if (const auto& fitting = view.modelOf(model).fitting; fitting && !fitting->isBaseline()) {
        addPassed(checks, "not_converged", "Every fit converged", "No solver stopped at its limit of steps.");
        addPassed(checks, "rows_dropped", cat("All ", counted(view.study.run->rows, "row"), " were used"),
                  "None was dropped for a missing value.");
    }
    return checks;
}

std::vector<Check> comparisonChecks(const MetricView& view) {
    Checks checks;
    addNotes(checks, comparisonNotes(view, NoteChoice::Cautions), CheckState::Caution);
    addNotes(checks, comparisonNotes(view, NoteChoice::Explanations), CheckState::Information);
    if (view.metric.ranking.size() < 2) {
        return checks;
    }
    addRope(checks, view);
    addUnfitModels(checks, view);

    const std::vector<Comparison>& pairs = view.metric.comparisons();
    const auto isWhole = [&](const Comparison& pair) {
        return pair.recommended && pair.dropped == 0 && !pair.sizesDiffer && pair.n == pairs.front().n;
    };
    if (std::ranges::all_of(pairs, isWhole) && std::ranges::none_of(checks, [](const Check& check) {
            return isOneOf(check.code, "not_compared|failed_folds");
        })) {
        addPassed(checks, "different_folds", cat("All models have the same ", counted(pairs.front().n, "fold")),
                  "Their labels agree. The scores cannot show whether the folds also held the same rows.");
    }
    addFarFolds(checks, view);
    sortByState(checks);
    return checks;
}

} // namespace ncv::inline report
