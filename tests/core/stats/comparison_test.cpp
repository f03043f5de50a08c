#include "core/report/planning.h"
#include "core/report/prose/verdict.h"
#include "core/report/report.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/hyperparameters.h"
#include "core/stats/folds/planning.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/metrics/metric.h"
#include "core/study/param_set.h"
#include "core/study/study.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

// Expected values are from SciPy 1.10 and 1.18: ttest_rel, and the t and F distributions on the published formulas.
namespace ncv::test {
namespace {

const std::vector<double> a{.81, .79, .84, .80, .83, .78, .82, .85, .80, .81};
const std::vector<double> b{.79, .78, .80, .80, .80, .77, .81, .81, .79, .80};
const std::vector<double> c{.80, .80, .83, .78, .84, .79, .80, .84, .81, .79};
constexpr double tolerance = 1e-10;

Comparison firstPair(const Study& study) {
    return analyse(study).metrics.at(0).comparisons().at(0);
}

Verdict verdictIn(const Study& study) {
    const Analysis analysis = analyse(study);
    return verdictOf(viewOf(study, analysis, analysis.metrics[0]));
}

TEST(Comparison, MatchesSciPy) {
    Study study = studyOfScores({a, b, c});
    study.metrics[0].rope = 0.01;
    const auto pairs = analyse(study).metrics[0].comparisons();
    ASSERT_EQ(pairs.size(), 3U);
    EXPECT_NEAR(pairs[0].paired->t, 4.070403151799811, tolerance);
    EXPECT_NEAR(pairs[0].paired->p, 0.002797954357165975, tolerance);
    EXPECT_NEAR(pairs[0].corrected->p, 0.020663845916796035, tolerance);
    EXPECT_NEAR(pairs[0].correctedInterval->low, 0.003465054787974934, tolerance);
    EXPECT_NEAR(pairs[0].bayes->equivalent, 0.1213563799928327, tolerance);
    EXPECT_NEAR(pairs[2].bayes->bBetter, 0.6240660027334479, tolerance);
    EXPECT_NEAR(pairs[0].corrected->pHolm, 3 * 0.020663845916796035, tolerance);
    EXPECT_NEAR(pairs[2].corrected->pHolm, 2 * 0.19137309729611393, tolerance);
    EXPECT_NEAR(pairs[1].corrected->pHolm, 0.44227964371011774, tolerance);
    EXPECT_FALSE(pairs[0].fiveByTwo);
}

TEST(Comparison, FiveByTwoHasItsFTest) {
    const Comparison pair = firstPair(*withDesign(studyOfScores({a, b}), 2, 5));
    EXPECT_NEAR(pair.fiveByTwo->f, 1.6666666666666652, tolerance);
    EXPECT_NEAR(pair.fiveByTwo->p, 0.29824758931926154, tolerance);
}

TEST(Comparison, WithoutRepeatsTheRecommendedTestIsTheCorrectedOne) {
    const Comparison pair = firstPair(studyOfScores({a, b}));
    EXPECT_NEAR(pair.recommended->t, 2.8014435786576035, tolerance);
    EXPECT_EQ(pair.recommended, pair.corrected);
    EXPECT_EQ(pair.recommendedInterval, pair.correctedInterval);
}

// The scale is SD x sqrt(2/10 + 1/4). Holm's p-values are from statsmodels 0.13, multipletests.
TEST(Comparison, TheRecommendedTestDoesNotTakeRepeatsForNewRows) {
    const auto pairs = analyse(*withDesign(studyOfScores({a, b, c}), 5, 2)).metrics[0].comparisons();
    ASSERT_EQ(pairs.size(), 3U);
    EXPECT_NEAR(pairs[0].recommended->t, 1.918806447200495, tolerance);
    EXPECT_NEAR(pairs[0].recommended->p, 0.08722308754118806, tolerance);
    EXPECT_NEAR(pairs[0].recommendedInterval->low, -0.003220915214635585, tolerance);
    EXPECT_NEAR(pairs[0].recommendedInterval->high, 0.03922091521463553, tolerance);
    EXPECT_NEAR(pairs[1].recommended->p, 0.5953858958226812, tolerance);

    EXPECT_NEAR(pairs[0].recommended->pHolm, 0.26166926262356416, tolerance);
    EXPECT_NEAR(pairs[1].recommended->pHolm, 0.7170314149773263, tolerance);
    EXPECT_NEAR(pairs[2].recommended->pHolm, 0.7170314149773263, tolerance);
}

// The scale is SD x sqrt(1/10 + 0.5).
TEST(Comparison, WithAStatedRatioEverySplitCounts) {
    Study study = *withDesign(studyOfScores({a, b}), 5, 2);
    study.settings.testTrainRatio = 0.5;
    EXPECT_NEAR(firstPair(study).recommended->p, 0.1309315464675397, tolerance);
}

TEST(Comparison, TheVerdictRestsOnTheRecommendedTest) {
    const Verdict clear = verdictIn(studyOfScores({b, a}));
    EXPECT_EQ(clear.text, "B is better than A.");
    EXPECT_THAT(clear.detail, HasSubstr("p = 0.021"));

    const Study repeated = *withDesign(studyOfScores({{0.55, 0.56, 0.57, 0.59}, {0.502, 0.502, 0.502, 0.502}}), 2, 2);
    ASSERT_LT(firstPair(repeated).corrected->p, 0.05);
    const Verdict doubtful = verdictIn(repeated);
    EXPECT_EQ(doubtful.text, "A scores best, but cannot be told apart from B.");
    EXPECT_THAT(doubtful.detail, HasSubstr("does not show that the two are equal"));
}

TEST(Comparison, SaysWhyThereIsNoTest) {
    EXPECT_EQ(firstPair(studyOfScores({{0.81, 0.72, 0.93}, {0.80, 0.71, 0.92}})).obstacle, NoTest::ConstantDifference);
    const Study apart = studyFrom("model,fold,auc\na,1,0.1\na,2,0.2\na,3,0.5\nb,2,0.3\nb,3,0.4\nb,4,0.9");
    EXPECT_THAT(verdictIn(apart).text, HasSubstr("each has folds that the other lacks"));
    EXPECT_FALSE(firstPair(apart).difference);
}

TEST(Comparison, AMissingFoldDropsOutButKeepsTheDesignsRatio) {
    Study missing = studyOfScores({a, b});
    Study failed = missing;
    removeRows(missing.models[1], {9});
    failed.models[1].series[0].rows[9].outer = {};
    EXPECT_EQ(firstPair(missing), firstPair(failed));
    EXPECT_EQ(firstPair(missing).n, 9U);
}

TEST(Comparison, AboveTwelveModelsTablesListOnlyThoseAgainstTheBest) {
    for (const auto& [models, rows] : {std::pair{12U, 66U}, {13U, 12U}}) {
        const Study study = studyOfScores(std::vector(models, a));
        const Analysis analysis = analyse(study);
        EXPECT_EQ(differenceTable(viewOf(study, analysis, analysis.metrics[0])).rows.size(), rows);
    }
}

TEST(ComparisonProperties, SwappingModelsFlipsTheSign) {
    expectAlways([] {
        const int folds = between(2, 20);
        Study study = studyOfScores({someScores(folds), someScores(folds)});
        study.metrics[0].rope = between(0, 5) / 100.0;
        Comparison expected = firstPair(study).reversed();
        std::swap(expected.a, expected.b);
        std::swap(study.models[0], study.models[1]);
        RC_ASSERT(firstPair(study) == expected);
    });
}

TEST(ComparisonProperties, RowOrderChangesNothing) {
    expectAlways([] {
        const int folds = between(2, 20);
        Study study = studyOfScores({someScores(folds), someScores(folds)});
        const Comparison before = firstPair(study);
        for (Model& model : study.models) {
            for (int row = 0; row < folds; ++row) {
                const int other = between(0, folds - 1);
                std::swap(model.folds[row], model.folds[other]);
                std::swap(model.series[0].rows[row], model.series[0].rows[other]);
            }
        }
        RC_ASSERT(firstPair(study) == before);
    });
}

TEST(ComparisonProperties, NegatingScoresAndDirectionKeepsTheVerdict) {
    expectAlways([] {
        const int folds = between(3, 20);
        Study study = studyOfScores({someScores(folds), someScores(folds), someScores(folds)}, "gain");
        study.metrics[0].chosenDirection = Direction::Higher;
        const Verdict before = verdictIn(study);
        study.metrics[0].chosenDirection = Direction::Lower;
        for (Model& model : study.models) {
            for (Scores& row : model.series[0].rows) {
                row.outer = -*row.outer.number();
            }
        }
        const Verdict after = verdictIn(study);
        RC_ASSERT(after.text.substr(0, after.text.find(':')) == before.text.substr(0, before.text.find(':')));
        RC_ASSERT(after.detail == before.detail);
    });
}

TEST(Hyperparameters, NotationsAndSpellingsOfOneValueAgree) {
    std::vector<Scores> rows;
    for (const char* text :
         {"C=1, layers=(8, 4), w=None", "{'w': None, 'C': np.float64(1.0), 'layers': (8, 4)}",
          R"({"C": 1e0, "layers": [8, 4], "w": null})", "MLP(C=0.1, layers=(8,), w='a, b')", "the default", ""}) {
        rows.push_back({.params = ParamSet(text)});
    }
    const Stability stability = stabilityOf(rows);
    EXPECT_EQ(stability.folds, 5U);
    ASSERT_EQ(stability.settings.size(), 3U);
    EXPECT_EQ(stability.settings[0].count, 3U);
    ASSERT_EQ(stability.parameters.size(), 3U);
    EXPECT_EQ(stability.parameters[0].values[0].text, "0.1");
    EXPECT_EQ(stability.parameters[0].values[1].count, 3U);
    EXPECT_EQ(stability.parameters[2].values[1].text, "a, b");
}

double plannedFor(const Study& study, std::optional<std::size_t> factor) {
    return plannedHalfWidth(analyse(study).metrics[0].models[0], study.settings, 0.95, factor);
}

TEST(Planning, CountsFitsAndTime) {
    EXPECT_EQ(costOf({5, 3, 2, 20, 30.0}).text, "610 model fits, about 5.1 h one after another");
}

TEST(Planning, RepeatsOnlyAddDegreesOfFreedom) {
    const Study study = studyFrom(workedExampleCsv);
    EXPECT_NEAR(plannedFor(study, 1), 0.8506 - 0.8313072023599529, tolerance);
    EXPECT_NEAR(plannedFor(study, 5), 0.014341496334478046, tolerance);
    EXPECT_NEAR(plannedFor(study, std::nullopt), 0.01361928188845565, tolerance);
}

TEST(Planning, MoreRandomSplitsAlsoShrinkTheStandardError) {
    Study study = studyFrom(workedExampleCsv);
    study.settings.testTrainRatio = 0.5;
    EXPECT_NEAR(plannedFor(study, 5), 0.01571032210154256, tolerance);
    EXPECT_NEAR(plannedFor(study, std::nullopt), 0.01435598362113304, tolerance);
}

} // namespace
} // namespace ncv::test
