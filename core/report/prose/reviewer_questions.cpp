#include "core/report/prose/reviewer_questions.h"

#include "core/base/text.h"
#include "core/stats/folds/baseline.h"
#include "core/stats/folds/fold_checks.h"
#include "core/study/metrics/metric.h"
#include "core/study/predictions/fold_scores.h"

#include <algorithm>
#include <string_view>

namespace ncv::inline report {
namespace {

AnswerState stateOf(bool isGiven, bool isSettled) {
    if (isGiven) {
        return AnswerState::Given;
    }
    return isSettled ? AnswerState::NotNeeded : AnswerState::Missing;
}

AnswerState stateOf(bool isGiven) {
    return isGiven ? AnswerState::Given : AnswerState::Missing;
}

bool hasKnownBaseline(const MetricView& view) {
    return checkAgainstBaseline(view.study, view.analysis, view.metric, view.metric.models.front()).has_value();
}

} // namespace

AnswerState answerOn(const Study& study, ReviewTopic topic) {
    const Description& told = study.description;
    const bool hasRun = study.run.has_value();
    const bool runKeptGroups = hasRun && !study.run->roles().group.empty();
    switch (topic) {
    case ReviewTopic::Preprocessing:
        // A run scales inside each fit, but cannot know what was done to its table before.
        return stateOf(told.preprocessing.has_value());
    case ReviewTopic::RelatedRows:
        return stateOf(told.relatedRows.has_value(), runKeptGroups);
    case ReviewTopic::GroupingUnit:
        return stateOf(!told.groupingUnit.empty(), told.relatedRows.value_or(RelatedRows::None) == RelatedRows::None);
    case ReviewTopic::DataSet:
        return stateOf(!told.dataSet.empty());
    case ReviewTopic::Splitting:
        return stateOf(!told.splitting.empty(), hasRun);
    case ReviewTopic::Seed:
        return stateOf(!told.seed.empty(), hasRun);
    case ReviewTopic::SearchSpace:
        return stateOf(!told.searchSpace.empty(), hasRun);
    case ReviewTopic::MissingData:
        return stateOf(!told.missingData.empty(), hasRun);
    case ReviewTopic::Availability:
        break;
    }
    return stateOf(!told.availability.empty());
}

std::optional<std::string> unknownToReport(const Study& study) {
    std::vector<std::string> unknown;
    if (answerOn(study, ReviewTopic::Preprocessing) == AnswerState::Missing) {
        unknown.emplace_back(study.run ? "whether the table was free of preprocessing fitted on all its rows"
                                       : "whether preprocessing was fitted inside the folds");
    }
    if (answerOn(study, ReviewTopic::RelatedRows) == AnswerState::Missing) {
        unknown.emplace_back("whether rows from one patient or site were kept together");
    }
    if (unknown.empty()) {
        return std::nullopt;
    }
    return cat("The scores cannot show ", join(unknown, ", or "), ". If not, the estimates may be optimistic.");
}

std::vector<Diagnostic> leakageNotes(const Study& study) {
    std::vector<Diagnostic> notes;
    if (study.description.preprocessing == Preprocessing::BeforeSplitting) {
        notes.push_back(Diagnostic::note(
            {"preprocessing_leak", "Preprocessing saw the held-out rows"},
            "Some preprocessing was fitted on all rows, held-out ones included, so the estimates may be optimistic."));
    }
    if (study.description.relatedRows == RelatedRows::Split) {
        notes.push_back(
            Diagnostic::note({"related_rows_split", "Related rows could be split"},
                             "Related rows could fall into different folds, so the estimates may be optimistic."));
    }
    return notes;
}

std::vector<std::string> missingInputs(const std::vector<MetricView>& views) {
    const Study& study = views.front().study;
    const auto isUnnamed = [](const MetricView& view) { return !view.definition().isNamed(); };
    const auto measuresCalibration = [](const MetricView& view) { return view.metric.kind.id == "ece"; };
    const bool classifies = std::ranges::any_of(
        views, [](const MetricView& view) { return view.metric.kind.problem == ProblemType::Classification; });

    std::vector<std::string> missing;
    const auto addIf = [&](bool isMissing, std::string_view item) {
        if (isMissing) {
            missing.emplace_back(item);
        }
    };
    addIf(!sizeRange(views.front().metric.models.front()), "The sample size. Enter each fold’s size.");
    addIf(std::ranges::any_of(views, isUnnamed), "The name of the metric.");
    addIf(!study.settings.innerFolds, "The number of inner folds.");
    addIf(study.models.size() == 1 && !hasKnownBaseline(views.front()),
          "A baseline to compare with. Add it as a model.");
    addIf(classifies && !hasPredictions(study) && std::ranges::none_of(views, measuresCalibration),
          "Calibration, if the model gives probabilities. The Brier score and log loss mix it with discrimination.");
    return missing;
}

} // namespace ncv::inline report
