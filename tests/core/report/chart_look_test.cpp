#include "core/report/charts/chart.h"
#include "core/report/excerpts.h"
#include "core/stats/analysis.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
#include "core/study/presentation.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>
#include <utility>

namespace ncv::test {
namespace {

Chart chartWith(Study study, const std::string& name, const ChartLook& look) {
    study.presentation.setLook(chartOf(study, analyse(study), name, {})->subject, look);
    const Study reopened = *fromStudyFile(toStudyFile(study));
    return *chartOf(reopened, analyse(reopened), name, {});
}

TEST(ChartLooks, ARangeCutsOffWhatLiesBeyondItAndTheCaptionSaysSo) {
    const Study study = studyOfScores({{0.80, 0.95, 0.82, 0.84}});
    const Chart cut = chartWith(study, "folds", {.low = 0.8, .high = 0.9});
    EXPECT_THAT(cut.traces[0].runs,
                ElementsAre(ElementsAre(Point{1, 0.80}), ElementsAre(Point{3, 0.82}, Point{4, 0.84})));
    EXPECT_EQ(cut.reference->band, std::pair(0.8, 0.9));
    EXPECT_EQ(cut.y.ticks.front().label, "0.80");
    EXPECT_EQ(cut.y.ticks.back().label, "0.90");
    EXPECT_THAT(cut.caption, HasSubstr("beyond the axis"));
    EXPECT_THAT(chartWith(study, "folds", {.low = 0, .high = 1}).caption, Not(HasSubstr("beyond the axis")));
}

TEST(ChartLooks, BarsKeepTheirZeroAndAnEmptyRangeIsNotUsed) {
    const Study study = studyOfScores({{0.8, 0.9}, {0.7, 0.75}});
    EXPECT_EQ(chartWith(study, "means", {.low = 0.6}).x.min, 0);
    EXPECT_EQ(chartWith(study, "ranking", {.low = 5}).x, chartWith(study, "ranking", {}).x);
}

TEST(ChartLooks, ATitleStaysWithItsModelAlsoUnderAnotherName) {
    Study study = studyOfScores({{0.8, 0.9}, {0.7, 0.75}});
    const auto chartOfModel = [&](const std::string& model) { return *chartOf(study, analyse(study), "folds", model); };
    study.presentation.setLook(chartOfModel("B").subject, {.title = "The forest"});
    renameModel(study, 1, "Forest");
    EXPECT_EQ(chartOfModel("Forest").look.title, "The forest");
    EXPECT_EQ(chartOfModel("A").look.title, "");
}

} // namespace

} // namespace ncv::test
