#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/report/prose/note_rules.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/orientation.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

/// The note with that code on the first model, if it applies.
std::optional<Diagnostic> noteOn(const Study& study, std::string_view code) {
    const Analysis analysis = analyse(study);
    const MetricView view = viewOf(study, analysis, analysis.metrics[0]);
    const NoteSubject subject{view, view.metric.models[0], view.metric.models[0].summary};
    const NoteRule& rule = *std::ranges::find(noteRules(), code, &NoteRule::code);
    const auto text = rule.write(subject);
    if (!text) {
        return std::nullopt;
    }
    return Diagnostic::note({code, rule.title}, *text, rule.remedyFor(subject));
}

Study withDirection(Study study, Direction direction) {
    study.metrics[0].chosenDirection = direction;
    return study;
}

Study fromFormat1(const Study& study) {
    const std::string file = replaceAll(toStudyFile(study), "\"version\": 3", "\"version\": 1");
    return orRefuse(fromStudyFile(file));
}

Study labelled(std::string_view prefix, std::size_t count) {
    Study study = studyOfScores({std::vector<double>(count, 0.5)});
    for (Fold& fold : study.models[0].folds) {
        fold.label = cat(prefix, fold.label);
    }
    return study;
}

TEST(ScoreOrientation, AnAssumedDirectionIsTheLikelyOneAndCanBeChanged) {
    const auto expectAssumed = [](std::string_view names, Direction direction) {
        for (const std::string_view name : split(names, '|')) {
            const Study study = studyOfScores({{0.25, 0.75}}, std::string(name));
            EXPECT_EQ(analyse(study).metrics[0].direction, direction) << name;
            EXPECT_EQ(*summaryOf(study).mean, 0.5) << name;
            const auto note = noteOn(study, "direction_assumed");
            ASSERT_TRUE(note) << name;
            EXPECT_THAT(choicesOf(*note, Setting::Direction), ElementsAre("higher", "lower"));
        }
    };
    expectAssumed("loss_dice|1-AUC|-2 log likelihood|yield_rmse|accuracy drop", Direction::Lower);
    expectAssumed("auc_graft_loss|Negative recall|RMSE reduction|CRPS skill|negative_margin|calibration slope",
                  Direction::Higher);
}

TEST(ScoreOrientation, ChoosingHigherKeepsTheSigns) {
    for (const char* name : {"neg_mse", "RMSE", "neg_cost", "yield_rmse"}) {
        const Study turned = studyOfScores({{-3, -5}}, name);
        EXPECT_EQ(*summaryOf(turned).mean, 4) << name;
        EXPECT_EQ(noteOn(turned, "negated_loss").value().remedy.choices,
                  (std::vector<Choice>{{Setting::Direction, "higher", "Keep the signs"}}));

        const Study kept = withDirection(turned, Direction::Higher);
        EXPECT_EQ(*summaryOf(kept).mean, -4) << name;
        EXPECT_EQ(analyse(kept).metrics[0].direction, Direction::Higher);
        EXPECT_EQ(analyse(kept).metrics[0].name, name);
        EXPECT_FALSE(noteOn(kept, "negated_loss"));
        EXPECT_FALSE(noteOn(kept, "scores_out_of_bounds"));
    }
    EXPECT_EQ(*summaryOf(withDirection(studyOfScores({{1, -2, 4}}, "MAE"), Direction::Higher)).mean, 1);
}

TEST(ScoreOrientation, ChoosingLowerForANegatedLossStillTurnsIt) {
    const Study study = withDirection(studyOfScores({{-3, -5}}, "neg_mse"), Direction::Lower);
    EXPECT_EQ(*summaryOf(study).mean, 4);
}

TEST(ScoreOrientation, MetricsThatCanBeNegativeKeepTheirSigns) {
    for (const char* name : {"Scaled Brier", "mean_residual_deviance", "Dice loss", "delta RMSE", "neg_r2", "bias"}) {
        EXPECT_EQ(*summaryOf(studyOfScores({{-0.25, -0.75}}, name)).mean, -0.5) << name;
    }
}

TEST(ScoreOrientation, Format1KeepsItsFigures) {
    EXPECT_EQ(*summaryOf(fromFormat1(withDirection(studyOfScores({{-3, -5}}, "neg_mse"), Direction::Higher))).mean, 4);
    EXPECT_EQ(*summaryOf(fromFormat1(withDirection(studyOfScores({{-3, -5}}, "RMSE"), Direction::Lower))).mean, 4);
    EXPECT_EQ(*summaryOf(fromFormat1(studyOfScores({{-3, -5}}, "rae"))).mean, -4);
    EXPECT_EQ(fromFormat1(withDirection(studyOfScores({{3, 5}}, "RMSE"), Direction::Higher)).metrics[0].chosenDirection,
              Direction::Higher);
}

TEST(DesignNotes, BootstrapsAndRandomSplitsAreNotKFold) {
    for (const char* prefix : {"Bootstrap", "Resample0", "MC ", "random_split_"}) {
        Study study = labelled(prefix, 25);
        EXPECT_TRUE(noteOn(study, "not_k_fold")) << prefix;
        EXPECT_FALSE(noteOn(study, "maybe_repeats")) << prefix;
        study.settings.testTrainRatio = 0.25;
        EXPECT_FALSE(noteOn(study, "not_k_fold")) << prefix;
    }
    EXPECT_FALSE(noteOn(labelled("Fold", 5), "not_k_fold"));
    EXPECT_FALSE(noteOn(labelled("split", 5), "not_k_fold"));
}

TEST(DesignNotes, FifteenOrTwentyFoldsMayBeRepeats) {
    EXPECT_THAT(choicesOf(noteOn(labelled("", 15), "maybe_repeats").value(), Setting::Repeats), ElementsAre("3"));
    EXPECT_THAT(choicesOf(noteOn(labelled("", 20), "maybe_repeats").value(), Setting::Repeats), ElementsAre("4", "2"));
    EXPECT_FALSE(noteOn(labelled("", 16), "maybe_repeats"));
    EXPECT_FALSE(noteOn(labelled("Site ", 15), "maybe_repeats"));
}

TEST(DesignNotes, AZeroAmongFarHigherScoresMayBeAFailure) {
    EXPECT_THAT(noteOn(studyOfScores({{0.8, 0, 0.7, 0.75}}), "zero_scores").value().sentence, HasSubstr("fold 2"));
    EXPECT_TRUE(noteOn(studyOfScores({{4.1, 0, 3.9}}, "RMSE"), "zero_scores"));
    EXPECT_FALSE(noteOn(studyOfScores({{1, 0, 1, 1}}), "zero_scores"));
    EXPECT_FALSE(noteOn(studyOfScores({{0.1, 0, 0.4, 0.3}}, "recall"), "zero_scores"));
    EXPECT_FALSE(noteOn(studyOfScores({{0.033, 0, 0.034}}, "error rate"), "zero_scores"));
}

TEST(DesignNotes, TheMeanOfOneRowRmsesIsTheMae) {
    EXPECT_THAT(noteOn(studyFrom("size,rmse\n1,2.5\n1,3.5"), "one_row_folds").value().sentence,
                HasSubstr("is the MAE"));
}

} // namespace

} // namespace ncv::test
