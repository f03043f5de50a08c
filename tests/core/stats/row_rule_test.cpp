#include "core/base/text.h"
#include "core/report/build_report.h"
#include "core/report/number_format.h"
#include "core/report/view.h"
#include "core/report/writers/csv_writer.h"
#include "core/report/writers/writers.h"
#include "core/stats/analysis.h"
#include "core/stats/predictions/calibration.h"
#include "core/stats/predictions/influence.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/measures.h"
#include "tests/core/learn/run_support.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <random>
#include <regex>
#include <set>
#include <string>

namespace ncv::test {
namespace {

/// Three models' probabilities of two classes, in folds of unequal size. The first is the true risk.
Study randomPredictions(unsigned seed, int rows) {
    std::mt19937 random(seed);
    const auto uniform = [&] { return (static_cast<double>(random() % 9999) + 0.5) / 10'000; };
    std::string table = "row,fold,y_true,prob_oak,prob_elm,prob_ash";
    for (int row = 0; row < rows; ++row) {
        const double risk = uniform();
        const double blurred = (risk + uniform()) / 2;
        table += cat("\n", row, ",", std::min(row % 6, 4), ",", uniform() < risk ? 1 : 0, ",", exactText(risk), ",");
        table += cat(exactText(blurred), ",", exactText((blurred + uniform()) / 2));
    }
    return studyFrom(table);
}

// The reference is the jackknife: leaving a row out moves a figure by about its term.
TEST(RowRule, ATermIsHowFarItsRowMovesTheFigure) {
    using enum Measure;
    const Study study = randomPredictions(1, 2000);
    const Predictions& predictions = *study.models[0].predictions;
    RowList all(predictions.rows->size());
    std::iota(all.begin(), all.end(), 0);
    for (const Measure measure : {RocAuc, AveragePrecision, Brier, LogLoss, Accuracy, Sensitivity, Specificity, Ppv,
                                  Npv, CalibrationSlope, CalibrationIntercept, BalancedAccuracy, F1Macro, F1, Mcc}) {
        const Influence influence = *influenceOn({predictions, all}, measure);
        for (RowIndex row = 0; row < 12; ++row) {
            RowList rest = all;
            std::erase(rest, row);
            const double shift = influence.value - *valueOf({predictions, rest}, measure);
            EXPECT_NEAR(influence.terms[row], shift, 0.03 * std::abs(shift) + 2e-6) << keyword(measure) << row;
        }
    }
}

TEST(RowRule, TheSmoothCalibrationOfTrueRisksIsTheDiagonal) {
    const PooledModel model = analyse(randomPredictions(2, 20'000)).pooled.models.at(0);
    const std::vector<CalibrationPoint> curve = smoothCalibration(*model.ranking, model.confusion.actual(1));
    ASSERT_GT(curve.size(), 50U);
    for (const CalibrationPoint& point : curve) {
        EXPECT_NEAR(point.observed, point.predicted, 0.02);
    }
}

/// The first group of each match, with all white space as one space.
std::set<std::string> foundIn(const std::string& text, const char* pattern) {
    const std::string flat = std::regex_replace(text, std::regex(R"((\s|\*\*)+)"), " ");
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(flat.begin(), flat.end(), expression, 1), std::sregex_token_iterator()};
}

/// A run that scores every measure of its predictions.
Study randomRun(unsigned seed) {
    using enum RunMetric;
    return orRefuse(run(dataTable(120, 3, true),
                        {.models = modelsOf({"logistic", "logistic_l1"}),
                         .furtherMetrics = {Accuracy, Recall, Specificity, Precision, AveragePrecision, Brier, LogLoss},
                         .seed = seed}));
}

TEST(RowRule, NothingOfAFixedModelIsCalledOutOfFold) {
    const Study study = orRefuse(withHeldOut(
        studyFrom("y_true,y_proba\n0,0.2\n1,0.7\n0,0.4\n1,0.3\n0,0.1\n1,0.9\n0,0.6\n1,0.8"), HeldOut::External));
    const std::string text = lowerCase(toText(buildReport(study, analyse(study))));
    EXPECT_THAT(text, HasSubstr("external validation"));
    EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("fold"), HasSubstr("training rows"))));
    EXPECT_FALSE(withHeldOut(randomPredictions(1, 120), HeldOut::External));
}

TEST(OneAnswer, NoTwoOutputsGiveDifferentValuesForOneFigure) {
    for (unsigned seed = 0; seed < 8; ++seed) {
        Study study = seed < 5 ? randomPredictions(seed, 120) : randomRun(seed);
        study.settings.headline = static_cast<IntervalKind>(seed % 4);
        const Analysis analysis = analyse(study);
        const std::string json = toJson(study, analysis);
        const std::string overview = toCsv(study, analysis, TableKind::Overview);
        std::set<std::string> estimates;
        std::set<std::string> adjusted;
        for (const MetricView& view : viewsOf(study, analysis)) {
            for (const ModelAnalysis& model : view.metric.models) {
                const Summary& summary = model.summary;
                estimates.insert(cat(view.format(summary.estimate), " (", view.format(summary.recommended), ")"));
                EXPECT_THAT(json, HasSubstr(cat(R"("estimate": {"value":)", exactText(*summary.estimate))));
                EXPECT_THAT(overview,
                            HasSubstr(cat(exactText(*summary.estimate), ",", exactText(summary.recommended->low))));
            }
            for (const Comparison& pair : view.metric.comparisons()) {
                adjusted.insert(pair.recommended ? pText(pair.recommended->pHolm, view.alpha()) : "");
            }
        }

        const Report report = buildReport(study, analysis);
        for (std::string text : {toText(report), toMarkdown(report)}) {
            // Calibration, the choice of a model and the table of cases have no second source.
            text = std::regex_replace(
                text,
                std::regex(
                    R"((Calibration (slope|int)|NPV|Picking|x\d).*|(The calibration|Choosing the model)[^]*?\)\.)"),
                "");
            const auto printed = foundIn(replaceAll(text, "95% CI ", ""), R"((\d\.\d+ \(\d\.\d+ to \d\.\d+\)))");
            EXPECT_GE(printed.size(), 12U);
            EXPECT_THAT(printed, testing::IsSubsetOf(estimates));
            EXPECT_THAT(foundIn(text, R"(p = (\d\.\d+))"), testing::IsSubsetOf(adjusted));
        }
    }
}

} // namespace
} // namespace ncv::test
