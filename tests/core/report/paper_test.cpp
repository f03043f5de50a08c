#include "core/base/text.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/report/writers/latex_text.h"
#include "core/report/writers/writers.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <optional>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

MethodsText methodsOf(const Study& study) {
    const Analysis analysis = analyse(study);
    return methodsText(viewsOf(study, analysis));
}

// The interval is statsmodels' proportion_confint(method="wilson") at the effective size: 0.83028 to 0.86887.
TEST(Methods, StatesTheEstimateWithTheRecommendedIntervalAndTheGaps) {
    const MethodsText text = methodsOf(studyFrom(workedExampleCsv, "roc_auc"));
    EXPECT_THAT(text.results, HasSubstr("The mean ROC AUC was 0.8506 (95% CI 0.8303 to 0.8689)."));
    EXPECT_THAT(text.results, HasSubstr("estimated optimism was 0.0358 for the best inner score"));
    EXPECT_THAT(text.methods,
                testing::AllOf(HasSubstr("The data had 1,000 rows."), HasSubstr("As a change to that method")));
    EXPECT_LE(split(text.methods, ' ').size(), 110U);
    EXPECT_THAT(join(text.references, " "),
                testing::AllOf(HasSubstr("Nadeau"), HasSubstr("Wilson"), Not(HasSubstr("Holm"))));
}

TEST(Methods, FollowsTheIntervalThatTheUserPicked) {
    Study study = studyFrom(workedExampleCsv, "roc_auc");
    study.settings.headline = IntervalKind::Normal;
    const MethodsText text = methodsOf(study);
    EXPECT_THAT(text.results, HasSubstr("95% CI 0.8415 to 0.8597")); // scipy.stats.norm.interval
    EXPECT_THAT(text.methods, testing::AllOf(HasSubstr("takes the folds for independent"), Not(HasSubstr("Wilson"))));
}

TEST(Methods, ClaimsOnlyWhatItWasTold) {
    Study study = studyFrom(workedExampleCsv, "roc_auc");
    for (const char* claim : {"leak", "stratif", "seed", "standardis", "inner folds", "group", "preprocessing"}) {
        EXPECT_THAT(methodsOf(study).methods, Not(HasSubstr(claim)));
    }
    EXPECT_EQ(answerOn(study, ReviewTopic::Seed), AnswerState::Missing);
    study.description.seed = "42";
    EXPECT_THAT(methodsOf(study).methods, HasSubstr("The random seed was 42."));
    EXPECT_EQ(answerOn(study, ReviewTopic::Seed), AnswerState::Given);
}

TEST(Methods, SaysWhatTheScoresCannotShowUntilItIsTold) {
    Study study = studyFrom(workedExampleCsv, "roc_auc");
    EXPECT_THAT(unknownToReport(study).value_or(""), testing::AllOf(HasSubstr("preprocessing"), HasSubstr("patient")));
    study.description.preprocessing = Preprocessing::BeforeSplitting;
    EXPECT_THAT(unknownToReport(study).value_or(""),
                testing::AllOf(Not(HasSubstr("preprocessing")), HasSubstr("patient")));
    study.description.relatedRows = RelatedRows::KeptTogether;
    EXPECT_EQ(unknownToReport(study), std::nullopt);
    EXPECT_THAT(methodsOf(study).methods,
                testing::AllOf(HasSubstr("before they were split"), HasSubstr("kept together")));
}

TEST(Results, StayWithin150WordsHoweverManyAndLongTheNames) {
    for (const int models : {2, 4, 12, 40}) {
        std::vector<std::vector<double>> scores;
        for (int model = 0; model < models; ++model) {
            const double level = 0.9 - 0.01 * model;
            scores.push_back({level, level - 0.02, level + 0.003 * (model % 5), level - 0.001 * (model % 7), level});
        }
        Study study = studyOfScores(scores);
        for (Model& model : study.models) {
            model.name =
                cat("a model of a kind that has a very long name of many short words, as ", model.name, " has");
        }
        const std::string results = methodsOf(study).results;
        EXPECT_LE(split(results, ' ').size(), 150U) << results;
        EXPECT_THAT(results, HasSubstr("Table 1"));
    }
}

TEST(Results, PutNoUnadjustedIntervalBesideAnAdjustedP) {
    const std::vector<double> a{0.81, 0.79, 0.84, 0.80, 0.83};
    const std::vector<double> b{0.79, 0.78, 0.80, 0.80, 0.80};
    const std::vector<double> c{0.70, 0.72, 0.71, 0.69, 0.74};
    EXPECT_THAT(methodsOf(studyOfScores({a, b})).results, testing::ContainsRegex("difference \\(95% CI .*; p = "));
    EXPECT_THAT(methodsOf(studyOfScores({a, b, c})).results, HasSubstr("difference (Holm-adjusted p = "));
}

// By scipy.stats.t.interval with the corrected scale, the interval runs from 0.8810 to 1.0550.
TEST(Results, CutAnIntervalAtTheMetricsBoundAndSaySo) {
    const MethodsText text = methodsOf(studyOfScores({{0.99, 0.98, 0.885, 0.995, 0.99}}, "R2"));
    EXPECT_THAT(text.results, testing::ContainsRegex("95% CI 0.88[0-9]+ to 1.0000"));
    EXPECT_THAT(text.methods, HasSubstr("was cut there"));
    EXPECT_THAT(methodsOf(studyOfScores({{0.5, 0.6, 0.55}}, "R2")).methods, Not(HasSubstr("was cut")));
}

TEST(Results, NameNoWinnerOfATie) {
    const std::string results = methodsOf(studyOfScores({{0.8, 0.9, 0.85}, {0.9, 0.8, 0.85}})).results;
    EXPECT_THAT(results, testing::AllOf(HasSubstr("had the same estimate (difference 0"), Not(HasSubstr("led"))));
}

TEST(Results, SayWhenTheMeansCoverDifferentFolds) {
    Study study = studyOfScores({{0.90, 0.91, 0.89, 0, 0}, {0.95, 0.963, 0.941, 0.6, 0.6}});
    study.models[0].series[0].rows[3].outer = {};
    study.models[0].series[0].rows[4].outer = {};
    EXPECT_THAT(methodsOf(study).results,
                testing::AllOf(HasSubstr("cover different folds"), HasSubstr("B was better than A")));
}

TEST(Markup, TheUsersTextStaysText) {
    const Table table{.columns = {{"Model", Align::Left}, {"Mean"}}, .rows = {{"=a_b|<i>*c*", "−1,234.5"}}};
    EXPECT_THAT(toMarkdown(table), HasSubstr("| =a\\_b\\|\\<i\\>\\*c\\* | −1,234.5 |"));
    EXPECT_THAT(toHtml(table), HasSubstr("'=a_b|&lt;i&gt;*c*</td>"));
    EXPECT_EQ(toCells(table), "Model\tMean\n'=a_b|<i>*c*\t-1234.5\n");
    EXPECT_THAT(toLatex(table), HasSubstr("\\toprule\nModel & Mean \\\\\n\\midrule"));
    EXPECT_EQ(latexText("_ % & # \\ ² α -- é中"),
              "\\_ \\% \\& \\# \\textbackslash{} \\textsuperscript{2} $\\alpha$ -{}- é{[}U+4E2D{]}");
}

} // namespace
} // namespace ncv::test
