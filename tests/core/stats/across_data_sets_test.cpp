#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/stats/analysis.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/data_sets/signed_rank.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::test {
namespace {

constexpr std::string_view tiedMeansCsv = "dataset,A,B,C,D\n"
                                          "d1,0.79,0.77,0.79,0.76\nd2,0.76,0.72,0.71,0.71\nd3,0.79,0.79,0.81,0.79\n"
                                          "d4,0.73,0.74,0.72,0.72\nd5,0.90,0.88,0.85,0.80\nd6,0.66,0.67,0.60,0.61\n"
                                          "d7,0.83,0.80,0.79,0.70\n";

AcrossDataSets rankedFrom(std::string_view csv, const std::string& metric = "accuracy") {
    return analyse(studyFrom(csv, metric)).across.at(0);
}

TEST(AcrossDataSets, RanksAndFriedmanMatchSciPy) {
    // SciPy 1.18: rankdata, friedmanchisquare and f.sf.
    const AcrossDataSets across = rankedFrom(tiedMeansCsv);
    const std::vector<double> meanRanks{1.64285714, 2, 2.78571429, 3.57142857};
    for (std::size_t model = 0; model < meanRanks.size(); ++model) {
        EXPECT_NEAR(*across.models[model].meanRank, meanRanks[model], 1e-8);
    }
    EXPECT_NEAR(across.friedman->chiSquared, 10.33333333333333, 1e-12);
    EXPECT_NEAR(across.friedman->p, 0.01593518114812485, 1e-12);
    EXPECT_NEAR(across.friedman->f, 5.8125, 1e-12);
    EXPECT_NEAR(across.friedman->pOfF, 0.005838314063273027, 1e-12);
}

TEST(AcrossDataSets, PairsMatchSciPyAndStatsmodels) {
    // wilcoxon on the differences rounded to 12 decimals, then multipletests(method="holm").
    const AcrossDataSets across = rankedFrom(tiedMeansCsv);
    const std::vector<double> p{0.125, 0.09375, 0.03125, 0.359375, 0.03125, 0.125};
    const std::vector<double> adjusted{0.375, 0.375, 0.1875, 0.375, 0.1875, 0.375};
    for (std::size_t pair = 0; pair < p.size(); ++pair) {
        EXPECT_DOUBLE_EQ(across.pairs.at(pair).p, p[pair]) << pair;
        EXPECT_DOUBLE_EQ(across.pairs.at(pair).pHolm, adjusted[pair]) << pair;
    }
    const PairAcross pair = across.pair(1, 0);
    EXPECT_THAT((std::vector{pair.wins, pair.ties, pair.losses}), ElementsAre(2, 1, 4));
}

TEST(AcrossDataSets, SignedRankTestChangesItsMethodWhereSciPyDoes) {
    // SciPy 1.18: wilcoxon(d), with d as below. A modulus of 7 gives ties.
    for (const auto& [count, modulus, p] : {std::tuple{9, 101, 0.12890625},
                                            {13, 7, 0.080078125},
                                            {14, 7, 0.08839516735632341},
                                            {50, 1009, 0.8407540567937097},
                                            {51, 1009, 0.9178771482083954}}) {
        std::vector<ScorePair> scores;
        for (int i = 0; i < count; ++i) {
            const int difference = (i * i * 37 + i * 11 + 5) % modulus - modulus * 2 / 5;
            scores.push_back({static_cast<double>(difference), 0});
        }
        EXPECT_NEAR(SignedRankTest()(scores).p, p, 1e-12) << count;
    }
}

TEST(AcrossDataSets, ALossRanksTheOtherWayRound) {
    EXPECT_THAT(rankedFrom(tiedMeansCsv).ranking, ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(rankedFrom(tiedMeansCsv, "rmse").ranking, ElementsAre(3, 2, 1, 0));
}

TEST(AcrossDataSets, MeansThatDifferByRoundingAloneAreTied) {
    const AcrossDataSets across =
        rankedFrom("dataset,fold,A,B\nx,1,0.1,0.3\nx,2,0.2,0.2\nx,3,0.7,0.5\ny,1,0.5,0.4\ny,2,0.5,0.4\ny,3,0.6,0.4\n");
    EXPECT_THAT(across.rows[0].ranks, ElementsAre(1.5, 1.5));
}

TEST(AcrossDataSets, ADataSetThatLacksAModelIsLeftOutAndNamed) {
    const Study study = studyFrom(cat(tiedMeansCsv, "d8,0.1,,0.9,0.9\n"), "accuracy");
    const Analysis analysis = analyse(study);
    EXPECT_EQ(analysis.across[0].friedman, rankedFrom(tiedMeansCsv).friedman);
    EXPECT_THAT(resultsAcross(acrossViewsOf(study, analysis).front()), HasSubstr("d8 (no B)"));
}

TEST(AcrossDataSets, SaysWhenNoTestCouldReachTheLevel) {
    // Six pairs: 6 × 2 / 2^7 = 0.094, and 6 × 2 / 2^8 = 0.047.
    const Study study = studyFrom(tiedMeansCsv, "accuracy");
    const Analysis analysis = analyse(study);
    EXPECT_EQ(analysis.across[0].dataSetsNeeded(0.05), 8);
    EXPECT_THAT(verdictAcross(acrossViewsOf(study, analysis).front()).text, HasSubstr("too few for the test of pairs"));
}

TEST(AcrossDataSets, ABarNeverJoinsModelsThatATestSeparates) {
    AcrossDataSets across{.models = std::vector<RankedModel>(5), .ranking = {0, 1, 2, 3, 4}};
    const std::set<std::pair<std::size_t, std::size_t>> alike{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {0, 4}};
    for (std::size_t a = 0; a < 5; ++a) {
        for (std::size_t b = a + 1; b < 5; ++b) {
            across.pairs.push_back({.a = a, .b = b, .pHolm = alike.contains({a, b}) ? 0.5 : 0.01});
        }
    }
    EXPECT_THAT(across.unseparatedRuns(0.05), ElementsAre(testing::Pair(0, 2), testing::Pair(2, 3)));
}

TEST(AcrossDataSets, EqualScoresEverywhereGiveNoTest) {
    const AcrossDataSets across = rankedFrom("dataset,A,B\nx,0.5,0.5\ny,0.7,0.7\n");
    EXPECT_FALSE(across.friedman);
    EXPECT_EQ(across.pairs.at(0).p, 1);
}

} // namespace

} // namespace ncv::test
