#include "core/base/diagnostic.h"
#include "core/report/checks/checks.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

std::vector<std::string> titlesOf(const Study& study, CheckState state) {
    const Analysis analysis = analyse(study);
    const MetricView view = viewOf(study, analysis, analysis.metrics[0]);
    const std::vector<Check> checks =
        study.models.size() > 1 ? comparisonChecks(view) : estimateChecks(view, view.metric.models[0]);
    EXPECT_TRUE(std::ranges::is_sorted(checks, {}, &Check::state));

    std::vector<std::string> titles;
    for (const Check& check : checks) {
        if (check.state == state) {
            titles.push_back(check.title);
        }
    }
    return titles;
}

TEST(Checks, ListAsPassedOnlyWhatCouldBeChecked) {
    EXPECT_THAT(titlesOf(studyOfScores({{3, 4, 5}}, "RMSE"), CheckState::Passed),
                ElementsAre("All 3 folds have a score"));
    EXPECT_THAT(titlesOf(studyFrom(workedExampleCsv, "roc_auc"), CheckState::Passed),
                ElementsAre("All 5 folds have a score", "No fold is far from the rest", "Fold sizes are equal",
                            "All scores lie between 0 and 1", "The model beats guessing",
                            "Read 15 scores, and left none out"));
}

TEST(Checks, ACautionTakesThePlaceOfItsPassedLine) {
    const Study study = studyFrom("fold,size,auc\n1,10,0.8\n2,100,\n3,100,1.4\n4,100,0.9");
    EXPECT_THAT(titlesOf(study, CheckState::Caution),
                testing::IsSupersetOf(
                    {"Some folds have no score", "Scores lie outside the metric’s range", "Fold sizes are unequal"}));
    EXPECT_THAT(titlesOf(study, CheckState::Passed),
                testing::Each(Not(testing::AnyOf(HasSubstr("All"), HasSubstr("sizes")))));
}

TEST(Checks, ModelsShareTheirFoldsOnlyIfAllDo) {
    Study study = studyOfScores({{0.8, 0.9, 0.7}, {0.6, 0.8, 0.7}, {0.5, 0.8, 0.4}});
    EXPECT_THAT(titlesOf(study, CheckState::Passed), ElementsAre("All models have the same 3 folds"));
    study.models[2].series[0].rows[0].outer = {};
    EXPECT_THAT(titlesOf(study, CheckState::Passed), testing::IsEmpty());
}

} // namespace

} // namespace ncv::test
