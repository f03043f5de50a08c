#include "core/base/place.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

namespace ncv::test {
namespace {

TEST(ReplacingModels, GoesByNameAndElseTakesTheShownModel) {
    const Study study = studyOfScores({{0.1, 0.2}, {0.3, 0.4}, {0.5, 0.6}});
    const SeriesId shown{1, 0};
    EXPECT_THAT(modelsToReplace(study, studyFrom("fold,C,A\n1,0.7,0.8\n2,0.7,0.9"), shown), ElementsAre(2U, 0U));
    EXPECT_THAT(modelsToReplace(study, studyFrom("0.7, 0.8"), shown), ElementsAre(1U));
    EXPECT_THAT(modelsToReplace(study, studyFrom("fold,C,D\n1,0.7,0.8\n2,0.7,0.9"), shown), testing::IsEmpty());
}

TEST(ReplacingModels, KeepsTheirNamesAndPlaces) {
    const Study study = studyOfScores({{0.1, 0.2}, {0.3, 0.4}, {0.5, 0.6}});
    const Study newer = *withModelsReplaced(study, studyFrom("fold,C,A\n1,0.7,0.8\n2,0.75,0.9"), {});
    ASSERT_EQ(newer.models.size(), 3U);
    EXPECT_EQ(newer.models[0].name, "A");
    EXPECT_THAT(columnOf(newer, Field::Outer, {0, 0}), ElementsAre("0.8", "0.9"));
    EXPECT_EQ(newer.models[1], study.models[1]);
    EXPECT_THAT(columnOf(newer, Field::Outer, {2, 0}), ElementsAre("0.7", "0.75"));
}

TEST(ReplacingModels, TellsTheModelOfALoneListFromItsMetric) {
    const Study study = studyFrom("model,fold,auc\nSVM,1,0.7\nSVM,2,0.8\nXGBoost,1,0.6\nXGBoost,2,0.5");
    Study newer = studyFrom("XGBoost AUC: [0.90, 0.88]");
    takeModelFromMetricName(newer, study);
    EXPECT_THAT(modelsToReplace(study, newer, {0, 0}), ElementsAre(1U));
    EXPECT_EQ(withModelsReplaced(study, newer, {0, 0})->metrics.size(), 1U);
}

TEST(ReplacingModels, DoesNotCountTheOldScoresAsRead) {
    const Study study = studyFrom("fold,svm,rf\n1,0.7,0.6\n2,0.8,0.5");
    EXPECT_EQ(withModelsReplaced(study, studyFrom("[0.90, 0.88]"), {0, 0})->reading.scores, 4U);
}

TEST(ReplacingModels, FillsOneThatHasNoScoresYet) {
    Study study = studyOfScores({{0.1, 0.2}, {0.3, 0.4}, {0.5, 0.6}});
    study.models[0].series[0].rows.assign(2, {});
    const Study newer = *withModelsReplaced(study, studyFrom("fold,C,A\n1,0.7,0.8\n2,0.75,0.9"), {});
    ASSERT_EQ(newer.models.size(), 3U);
    EXPECT_THAT(columnOf(newer, Field::Outer, {0, 0}), ElementsAre("0.8", "0.9"));
    EXPECT_EQ(newer.models[1], study.models[1]);
    EXPECT_THAT(columnOf(newer, Field::Outer, {2, 0}), ElementsAre("0.7", "0.75"));
}

TEST(ReplacingModels, LeavesNoOldScoreOnAMetricThatTheNewResultsLack) {
    const Study newer =
        *withModelsReplaced(studyFrom("fold,auc,rmse\n1,0.7,3\n2,0.8,5"), studyFrom("fold,auc\n1,0.9\n2,0.95"), {});
    EXPECT_THAT(columnOf(newer, Field::Outer, {0, 0}), ElementsAre("0.9", "0.95"));
    EXPECT_THAT(columnOf(newer, Field::Outer, {0, 1}), ElementsAre("", ""));
}

} // namespace

} // namespace ncv::test
