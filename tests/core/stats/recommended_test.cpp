#include "core/stats/analysis.h"
#include "core/stats/folds/summary.h"
#include "core/study/cell.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

// Expected values are from SciPy 1.10 (t.interval) and statsmodels 0.13 (proportion_confint with method="wilson", at
// the effective size and at the level whose normal quantile is Student's t).
namespace ncv::test {
namespace {

const std::vector<double> fiveFolds{0.842, 0.857, 0.851, 0.839, 0.864};
const std::vector<double> tenFolds{.81, .79, .84, .80, .83, .78, .82, .85, .80, .81};
const std::vector<double> perfectFolds(5, 1);

auto hasBounds(double low, double high) {
    const double quantileError = 1e-9 * high; // SciPy 1.10 finds t to about ten digits.
    return testing::Optional(testing::AllOf(testing::Field(&Interval::low, testing::DoubleNear(low, quantileError)),
                                            testing::Field(&Interval::high, testing::DoubleNear(high, quantileError))));
}

Maybe<Interval> recommendedOf(const Study& study) {
    return summaryOf(study).recommended;
}

Study withFoldSize(Study study, double size) {
    for (Fold& fold : study.models[0].folds) {
        fold.size = size;
    }
    return study;
}

TEST(RecommendedInterval, IsWilsonsForAProportion) {
    const Maybe<Interval> interval = recommendedOf(studyOfScores({fiveFolds}, "AUC"));
    ASSERT_THAT(interval.value, hasBounds(0.8302843072249495, 0.8688678992058265));
    EXPECT_NEAR(interval->effectiveSize.value(), 2631.8657968313096, 1e-6);
}

TEST(RecommendedInterval, StaysWithinZeroAndOne) {
    const Summary nearOne = summaryOf(studyOfScores({{1, 1, 0.95, 1, 0.9}}));
    EXPECT_GT(nearOne.corrected->high, 1);
    EXPECT_THAT(nearOne.recommended.value, hasBounds(0.7620914010515702, 0.996945308918151));
    for (const char* loss : {"error rate", "Brier score"}) {
        EXPECT_THAT(recommendedOf(studyOfScores({{0, 0, 0.05, 0, 0.1}}, loss)).value,
                    hasBounds(0.0030546910818488593, 0.2379085989484295))
            << loss;
    }
}

TEST(RecommendedInterval, PercentagesGetTheSameOnTheirScale) {
    EXPECT_THAT(recommendedOf(studyOfScores({{100, 100, 95, 100, 90}})).value,
                hasBounds(76.20914010515702, 99.6945308918151));
}

TEST(RecommendedInterval, IsSymmetricForOtherMetrics) {
    for (const char* metric : {"RMSE", "R2", "MCC", ""}) {
        const Maybe<Interval> interval = recommendedOf(studyOfScores({fiveFolds}, metric));
        ASSERT_THAT(interval.value, hasBounds(0.8313072023599529, 0.8698927976400471)) << metric;
        EXPECT_FALSE(interval->effectiveSize) << metric;
    }
}

TEST(RecommendedInterval, IsSymmetricIfAScoreIsNoProportion) {
    const Summary summary = summaryOf(studyOfScores({{0.8, 0.9, 1.2}}));
    EXPECT_EQ(summary.recommended, summary.corrected);
}

TEST(RecommendedInterval, OnlyAccuracyIsCappedAtTheNumberOfRows) {
    EXPECT_THAT(recommendedOf(withFoldSize(studyOfScores({fiveFolds}), 200)).value,
                hasBounds(0.816624070760143, 0.8792119745032795));
    EXPECT_THAT(recommendedOf(withFoldSize(studyOfScores({fiveFolds}, "AUC"), 200)).value,
                hasBounds(0.8302843072249495, 0.8688678992058265));
}

TEST(RecommendedInterval, RepeatsAreNotNewRows) {
    EXPECT_THAT(recommendedOf(*withDesign(studyOfScores({tenFolds}, "AUC"), 5, 2)).value,
                hasBounds(0.7771473219671992, 0.8442407249056576));
    EXPECT_THAT(recommendedOf(*withDesign(studyOfScores({tenFolds}, "RMSE"), 5, 2)).value,
                hasBounds(0.7794086799324386, 0.8465913200675613));

    const Study perfect = withFoldSize(studyOfScores({std::vector<double>(10, 1)}), 12);
    EXPECT_EQ(recommendedOf(*withDesign(perfect, 5, 2))->effectiveSize, 60);
}

TEST(RecommendedInterval, WithAStatedRatioEverySplitCounts) {
    Study study = *withDesign(studyOfScores({tenFolds}, "RMSE"), 5, 2);
    study.settings.testTrainRatio = 0.5;
    EXPECT_THAT(recommendedOf(study).value, hasBounds(0.7742120846331171, 0.8517879153668828));
}

TEST(RecommendedInterval, AFailedFoldKeepsTheDesignsRatio) {
    Study study = studyOfScores({fiveFolds}, "AUC");
    study.models[0].series[0].rows[4].outer = {};
    EXPECT_THAT(recommendedOf(study).value, hasBounds(0.8277360987064583, 0.8649141385807099));
}

TEST(RecommendedInterval, EqualAccuraciesRestOnTheNumberOfRows) {
    const Maybe<Interval> perfect = recommendedOf(withFoldSize(studyOfScores({perfectFolds}), 12));
    ASSERT_THAT(perfect.value, hasBounds(0.8861497354376039, 1));
    EXPECT_EQ(perfect->high, 1);
    EXPECT_THAT(recommendedOf(withFoldSize(studyOfScores({std::vector(5, 0.75)}), 12)).value,
                hasBounds(0.5726850160867722, 0.8703898516320299));
}

TEST(RecommendedInterval, EqualAucsOfARunRestOnTheRarerClass) {
    Study study = studyOfScores({perfectFolds}, "AUC");
    study.models[0].fitting = Fitting{.learner = "logistic"};
    for (const std::size_t positives : {15U, 45U}) {
        study.run =
            RunRecord{.outcome = {ProblemType::Classification, {"no", "yes"}}, .positiveRows = positives, .rows = 60};
        EXPECT_THAT(recommendedOf(study).value, hasBounds(0.6605413224810254, 1)) << positives;
    }
}

TEST(RecommendedInterval, SaysWhyItIsAbsent) {
    EXPECT_EQ(recommendedOf(studyOfScores({perfectFolds})), Absence::NoSpreadOrSizes);
    EXPECT_EQ(recommendedOf(withFoldSize(studyOfScores({perfectFolds}, "AUC"), 12)), Absence::NoSpread);
    EXPECT_EQ(recommendedOf(studyOfScores({{3, 3, 3}}, "RMSE")), Absence::NoSpread);
    EXPECT_EQ(recommendedOf(studyOfScores({{0.7}})), Absence::OneScore);

    Study invalidSize = withFoldSize(studyOfScores({fiveFolds}), 200);
    invalidSize.models[0].folds[0].size = Cell::invalid("x");
    EXPECT_EQ(recommendedOf(invalidSize), Absence::InvalidCell);
}

TEST(RecommendedInterval, IsTheOneForAPaperUnlessTheUserChooses) {
    Study study = studyOfScores({fiveFolds});
    EXPECT_EQ(analyse(study).interval, IntervalKind::Recommended);
    study.settings.headline = IntervalKind::StudentT;
    EXPECT_EQ(analyse(study).interval, IntervalKind::StudentT);
}

TEST(SameSplits, CopiesOfOneRunChangeNeitherIntervalNorTest) {
    const std::vector<std::vector<double>> once{{0.892, 0.873, 0.894, 0.89, 0.898},
                                                {0.867, 0.841, 0.883, 0.865, 0.891}};
    std::vector<std::vector<double>> copies(2);
    for (std::size_t index = 0; index < 30; ++index) {
        copies[index / 15].push_back(once[index / 15][index % 5]);
    }
    Study thrice = *withDesign(studyOfScores(copies), 5, 3);
    const auto pOf = [](const Study& study) { return analyse(study).metrics[0].comparisons().at(0).recommended->p; };
    EXPECT_NEAR(pOf(thrice), pOf(studyOfScores(once)), 1e-12);
    EXPECT_NEAR(summaryOf(thrice).recommended->low, summaryOf(studyOfScores(once)).recommended->low, 1e-12);

    thrice.settings.sameSplits = false;
    EXPECT_LT(pOf(thrice), 0.01);
}

// Wilson's bounds are by definition the proportions from which the mean lies `critical` standard errors away.
TEST(RecommendedInterval, ItsBoundsSolveTheScoreEquation) {
    expectAlways([] {
        const Summary summary = summaryOf(studyOfScores({someScores(between(3, 30))}, "AUC"));
        RC_PRE(*summary.sd > 0);
        const Interval interval = *summary.recommended;
        RC_ASSERT(interval.low < *summary.mean && *summary.mean < interval.high);
        for (const double bound : {interval.low, interval.high}) {
            const double error = std::sqrt(bound * (1 - bound) / *interval.effectiveSize);
            RC_ASSERT(std::abs(std::abs(*summary.mean - bound) - interval.critical * error) < 1e-9);
        }
    });
}

} // namespace
} // namespace ncv::test
