#include "core/report/build_report.h"
#include "core/report/charts/chart.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/report/writers/csv_writer.h"
#include "core/report/writers/writers.h"
#include "core/stats/analysis.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <string>

namespace ncv::test {
namespace {

std::string textOf(const Study& study) {
    return toText(buildReport(study, analyse(study)));
}

TEST(TextReport, LeadsWithTheEstimateAndOneInterval) {
    const std::string text = textOf(studyFrom(workedExampleCsv, "roc_auc"));
    EXPECT_THAT(text, HasSubstr("ROC AUC 0.8506, 95% CI 0.8303 to 0.8689\n")); // See paper_test.cpp.
    EXPECT_THAT(text, testing::AllOf(Not(HasSubstr("recommended")), Not(HasSubstr("left none out"))));
}

TEST(MarkupReport, SaysWhatBoldMeans) {
    const Study study = studyFrom("dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n");
    EXPECT_THAT(toLatex(buildReport(study, analyse(study))), HasSubstr("Bold: the best on that data set"));
}

TEST(TextReport, SaysWhenFoldsFailed) {
    EXPECT_THAT(textOf(studyFrom("fold,outer\n1,0.5\n2,\n3,0.7")), HasSubstr("Mean of 2 of 3 folds"));
}

TEST(TextReport, TakesNoOneModelsDesignForThatOfAll) {
    const std::string text =
        textOf(acceptedFrom("model,fold,size,auc\nA,1,40,0.8\nA,2,40,0.9\nB,1,40,0.7\nB,2,40,0.8\nB,3,40,0.6"));
    EXPECT_THAT(text,
                testing::AllOf(HasSubstr("2 to 3 outer folds, depending on the model"), Not(HasSubstr("80 rows"))));
}

TEST(TextReport, WarnsOfLeakageThatTheUserHasDeclared) {
    Study study = studyFrom(workedExampleCsv, "roc_auc");
    study.presentation.sections = {"notes"};
    study.description.preprocessing = Preprocessing::BeforeSplitting;
    study.description.relatedRows = RelatedRows::Split;
    EXPECT_THAT(textOf(study), testing::AllOf(HasSubstr("fitted on all rows"), HasSubstr("different folds")));
}

TEST(TextReport, TakesScoresUpTo100ForPercentagesThroughout) {
    EXPECT_THAT(
        textOf(studyOfScores({{97.3, 95.1, 96.0}})),
        testing::AllOf(HasSubstr("taken as percentages"), Not(HasSubstr("not a possible")), Not(HasSubstr("passes"))));
}

TEST(TextReport, ChoosesDecimalsFromTheData) {
    EXPECT_THAT(textOf(studyOfScores({{53321, 55321}}, "RMSE")), HasSubstr("RMSE 54,321,"));
    EXPECT_THAT(textOf(studyOfScores({{0.000029, 0.000033}}, "MSE")), HasSubstr("MSE 0.00003100,"));
    EXPECT_THAT(textOf(studyOfScores({{1e9 + 0.25, 1e9 + 0.75}}, "MSE")), HasSubstr("MSE 1,000,000,000.50,"));
    EXPECT_THAT(textOf(studyOfScores({{2e-9, 4e-9}}, "MSE")), HasSubstr("MSE 3.000e−09,"));
}

TEST(NumberFormat, RoundingNeverHidesTheSideOfAlpha) {
    EXPECT_EQ(pPhrase(0.5712, 0.05), "p = 0.57");
    EXPECT_EQ(pPhrase(0.04996, 0.05), "p = 0.04996");
    EXPECT_EQ(pPhrase(1e-9, 0.05), "p < 0.001");
    EXPECT_EQ(pPhrase(1, 0.05), "p > 0.99");
    EXPECT_EQ(levelText(0.950004), "95%");
    EXPECT_EQ(levelText(0.9999), "99.99%");
    EXPECT_EQ(fixedText(-0.00001, 3), "0.000");
}

TEST(FoldChart, BreaksItsLineAtAFailedFoldAndHoldsTheBand) {
    const Study study = studyFrom("fold,outer\n1,0.5\n2,\n3,0.7\n4,0.6");
    const Analysis analysis = analyse(study);
    const Chart chart = foldChart(viewOf(study, analysis, analysis.metrics[0]), analysis.metrics[0].models[0]);
    ASSERT_EQ(chart.traces.size(), 1U);
    EXPECT_EQ(chart.traces[0].runs.size(), 2U);
    EXPECT_LT(chart.y.min, chart.reference->band->first);
    EXPECT_GT(chart.y.max, chart.reference->band->second);
}

TEST(Csv, HoldsNoFormulaAndReadsBackToTheSameStudy) {
    Study study = studyFrom(workedExampleCsv, "@cost; per \"case\"");
    study.settings = {.title = "+1, really",
                      .innerFolds = 3,
                      .testTrainRatio = 0.25,
                      .level = 0.9,
                      .headline = IntervalKind::StudentT};
    study.metrics[0].chosenDirection = Direction::Lower;
    study.metrics[0].rope = 0.01;
    Model& model = study.models[0];
    model.name = "=cmd|' /C calc'!A0";
    model.candidates = 7;
    model.series[0].nonNested = -0.1;
    model.series[0].rows[0].params = ParamSet("-2+3");
    model.series[0].rows[1].params = ParamSet("'=already guarded");
    model.series[0].rows[2].params = ParamSet("two\nlines, \"quoted\" α²");
    model.series[0].rows[3].outer = {};
    model.series[0].rows[4].outer = 0.1 + 0.2;

    const std::string csv = toCsv(study, analyse(study));
    for (const char* formula : {"\n=", "\n\"=", ",\"@", ",-2+3", ",\"+1"}) {
        EXPECT_THAT(csv, Not(HasSubstr(formula)));
    }
    EXPECT_EQ(withoutReading(studyFrom(csv)), withoutReading(study));
}

TEST(Json, EscapesTextAndWritesNullForWhatIsAbsent) {
    Study study = studyOfScores({{0.5}});
    study.models[0].name = "a\"b\\c\n\x01";
    const std::string json = toJson(study, analyse(study));
    EXPECT_THAT(json, HasSubstr(R"("name": "a\"b\\c\n\u0001")"));
    EXPECT_THAT(json, HasSubstr(R"("sd": null)"));
    EXPECT_THAT(json, HasSubstr(R"("mean": 0.5,)"));
}

} // namespace
} // namespace ncv::test
