#include "core/stats/analysis.h"
#include "core/stats/folds/baseline.h"
#include "core/study/metrics/metric.h"
#include "core/study/plan/run_record.h"
#include "core/study/study.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The intervals and p-values in the comments are from SciPy 1.10, with the scale SD x sqrt(1/5 + 1/4).
namespace ncv::test {
namespace {

std::optional<BaselineCheck> baselineCheckOf(const Study& study, std::size_t model = 0) {
    const Analysis analysis = analyse(study);
    return checkAgainstBaseline(study, analysis, analysis.metrics[0], analysis.metrics[0].models[model]);
}

Standing standingOf(const Study& study) {
    return baselineCheckOf(study).value().standing;
}

/// The scores as a run of the program would leave them.
Study runWithBaseline(const std::vector<std::vector<double>>& scores, const std::string& metric, double baseline) {
    Study study = studyOfScores(scores, metric);
    study.run = RunRecord{.metric = metric, .baselineScore = baseline};
    if (study.metrics[0].kind.problem == ProblemType::Classification) {
        study.run->outcome = {ProblemType::Classification, {"no", "yes"}};
    }
    for (Model& model : study.models) {
        model.fitting = Fitting{.learner = "ridge"};
    }
    return study;
}

TEST(Baseline, SomeMetricsHaveAFixedLevelOfChance) {
    const std::vector<double> scores{0.6, 0.7, 0.8};
    EXPECT_EQ(baselineCheckOf(studyOfScores({scores}, "AUC")).value().score, 0.5);
    EXPECT_EQ(baselineCheckOf(studyOfScores({{60, 70, 80}}, "AUC")).value().score, 50);
    for (const char* metric : {"R2", "MCC", "kappa"}) {
        EXPECT_EQ(baselineCheckOf(studyOfScores({scores}, metric)).value().score, 0) << metric;
    }
    for (const char* metric : {"accuracy", "F1", "RMSE", ""}) {
        EXPECT_FALSE(baselineCheckOf(studyOfScores({scores}, metric))) << metric;
    }
}

TEST(Baseline, TheIntervalForAPaperDecides) {
    EXPECT_EQ(standingOf(studyOfScores({{-0.2, -0.1, 0, 0.1, 0.2}}, "R2")), Standing::NoBetter);
    EXPECT_EQ(standingOf(studyOfScores({{0.1, 0.2, 0.3, 0.4, 0.5}}, "R2")), Standing::Better); // 0.0055 to 0.5945

    Study doubtful = studyOfScores({{0.09, 0.19, 0.29, 0.39, 0.49}}, "R2"); // -0.0045 to 0.5845
    EXPECT_EQ(standingOf(doubtful), Standing::NotShownBetter);
    doubtful.settings.headline = IntervalKind::Normal;
    EXPECT_EQ(standingOf(doubtful), Standing::Better);
}

TEST(Baseline, ARunKnowsWhatGuessingScores) {
    const std::vector<double> scores{0.60, 0.61, 0.62};
    EXPECT_EQ(baselineCheckOf(runWithBaseline({scores}, "accuracy", 0.7)).value().guess, Guess::MajorityClass);
    EXPECT_EQ(baselineCheckOf(runWithBaseline({scores}, "log_loss", 0.7)).value().guess, Guess::ClassShares);
    EXPECT_EQ(baselineCheckOf(runWithBaseline({scores}, "rmse", 0.7)).value().guess, Guess::Mean);
    EXPECT_EQ(standingOf(runWithBaseline({scores}, "accuracy", 0.7)), Standing::Worse);
    EXPECT_EQ(standingOf(runWithBaseline({scores}, "accuracy", 0.615)), Standing::NoBetter);
    EXPECT_EQ(standingOf(runWithBaseline({scores}, "rmse", 0.7)), Standing::Better);
}

TEST(Baseline, RoundingErrorIsNoLead) {
    EXPECT_EQ(standingOf(runWithBaseline({{0.7, 0.7, 0.7}}, "accuracy", 0.7 - 1e-15)), Standing::NoBetter);
}

TEST(Baseline, ARunsBaselineDoesNotHoldForEditedScores) {
    Study study = runWithBaseline({{0.60, 0.61, 0.62}}, "accuracy", 0.7);
    study.models[0].fitting->edited = true;
    EXPECT_FALSE(baselineCheckOf(study));
}

TEST(Baseline, WithTheBaselineAsAModelThePairedTestDecides) {
    const std::vector<double> model{1, 2, 3, 4, 5};
    Study study = runWithBaseline({model, {1.4, 2.6, 3.5, 4.4, 5.6}}, "rmse", 3.5);
    EXPECT_EQ(standingOf(study), Standing::NotShownBetter); // 0.06 to 5.94

    study.models[1].fitting->learner = "baseline";
    EXPECT_EQ(standingOf(study), Standing::Better); // p = 0.0017
    EXPECT_FALSE(baselineCheckOf(study, 1));
}

} // namespace
} // namespace ncv::test
