#include "core/include/ncv/ncv.h"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

namespace ncv::api {
namespace {

// From scipy.stats.t.interval, with the scale SD x sqrt(1/5 + 1/4).
TEST(PublicInterface, EstimatesAndRefuses) {
    EXPECT_NEAR(estimate({0.842, 0.857, 0.851, 0.839, 0.864}).value->corrected.low, 0.8313072023599529, 1e-12);
    EXPECT_EQ(estimate({0.5, NAN, 0.7}).value->n, 2U);
    EXPECT_THAT(estimate({0.5}).error, testing::HasSubstr("two scores"));
    EXPECT_THAT(estimate({0.5, INFINITY}).error, testing::HasSubstr("infinite"));
    EXPECT_THAT(*reportJson("[0.25, 0.75]").value, testing::HasSubstr("\"mean\": 0.5,"));
    EXPECT_THAT(reportJson("fold,outer\n1,0.5\n2,x").error, testing::HasSubstr("not a number"));
}

TEST(PublicInterface, TakesAGuessOnlyIfToldTo) {
    const char* doubtful = "fold,auc,zork,f1\n1,0.25,0.5,0.3\n2,0.75,0.6,0.4";
    EXPECT_THAT(reportJson(doubtful).error, testing::HasSubstr("zork"));
    EXPECT_THAT(reportJson(doubtful, Guess::Accept).value.value(), testing::HasSubstr("\"mean\": 0.5,"));
}

// From SciPy 1.10 (t.interval, t.sf) and statsmodels 0.13 (proportion_confint), with the scale SD x sqrt(R/n + r).
constexpr double scipyTolerance = 1e-9;
const std::vector<double> fiveScores{0.842, 0.857, 0.851, 0.839, 0.864};
const std::vector<double> betterScores{.81, .79, .84, .80, .83, .78, .82, .85, .80, .81};
const std::vector<double> worseScores{.79, .78, .80, .80, .80, .77, .81, .81, .79, .80};

double lowerBoundOf(const std::vector<double>& scores, const Scoring& scoring, const Design& design = {}) {
    return recommendedInterval(scores, scoring, design).value.value().low;
}

TEST(PublicInterface, TheRecommendedIntervalFollowsTheMetricAndTheDesign) {
    const Scoring auc{.metric = "roc_auc"};
    EXPECT_NEAR(lowerBoundOf(fiveScores, {}), 0.8313072023599529, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(fiveScores, auc), 0.8302843072249495, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(fiveScores, auc, {.level = 0.9}), 0.8351824072324456, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(fiveScores, auc, {.testTrainRatio = 0.5}), 0.8249495307932477, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(betterScores, auc, {.repeats = 2}), 0.7771473219671992, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf({0.842, 0.857, 0.851, 0.839, NAN}, auc), 0.8277360987064583, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(fiveScores, {.metric = "accuracy", .rows = 1000}), 0.816624070760143, scipyTolerance);
}

TEST(PublicInterface, PerfectScoresHaveAnIntervalOnlyWithTheSizeOfTheData) {
    const std::vector<double> perfect(5, 1);
    EXPECT_NEAR(lowerBoundOf(perfect, {.metric = "accuracy", .rows = 60}), 0.8861497354376039, scipyTolerance);
    EXPECT_NEAR(lowerBoundOf(perfect, {.metric = "roc_auc", .rarerClassRows = 15}), 0.6605413224810254, scipyTolerance);
    EXPECT_THAT(recommendedInterval(perfect, {.metric = "accuracy"}).error, testing::HasSubstr("number of rows"));
}

TEST(PublicInterface, TheRecommendedIntervalRefusesBadArguments) {
    EXPECT_THAT(recommendedInterval({}).error, testing::HasSubstr("two scores"));
    EXPECT_THAT(recommendedInterval({0.5, INFINITY}).error, testing::HasSubstr("infinite"));
    EXPECT_THAT(recommendedInterval(fiveScores, {.rows = 0}).error, testing::HasSubstr("above 0"));
    EXPECT_THAT(recommendedInterval(fiveScores, {}, {.repeats = 2}).error, testing::HasSubstr("Every repeat"));
    EXPECT_THAT(recommendedInterval(fiveScores, {}, {.level = NAN}).error, testing::HasSubstr("level"));
}

TEST(PublicInterface, TheRecommendedTestPairsFoldsInOrder) {
    const Difference repeated = recommendedTest(betterScores, worseScores, {.repeats = 2}).value.value();
    EXPECT_EQ(repeated.n, 10U);
    EXPECT_NEAR(repeated.mean, 0.018, scipyTolerance);
    EXPECT_NEAR(repeated.t, 1.918806447200495, scipyTolerance);
    EXPECT_NEAR(repeated.p, 0.08722308754118806, scipyTolerance);
    EXPECT_NEAR(repeated.interval.high, 0.03922091521463553, scipyTolerance);

    const Difference random = recommendedTest(worseScores, betterScores, {.testTrainRatio = 0.5}).value.value();
    EXPECT_NEAR(random.t, -1.6617351282209927, scipyTolerance);
    EXPECT_EQ(recommendedTest({0.5, NAN, 0.7, 0.9}, {0.4, 0.5, 0.3, 0.6}).value.value().n, 3U);
}

TEST(PublicInterface, TheRecommendedTestRefusesBadArguments) {
    EXPECT_THAT(recommendedTest(fiveScores, betterScores).error, testing::HasSubstr("same number"));
    EXPECT_THAT(recommendedTest(fiveScores, fiveScores).error, testing::HasSubstr("not equal"));
    EXPECT_THAT(recommendedTest({}, {}).error, testing::HasSubstr("two folds"));
    EXPECT_THAT(recommendedTest({NAN, NAN}, {0.5, 0.6}).error, testing::HasSubstr("two folds"));
    EXPECT_THAT(recommendedTest({0.5, 0.6}, {0.5, INFINITY}).error, testing::HasSubstr("infinite"));
}

} // namespace
} // namespace ncv::api
