#include "core/base/place.h"
#include "core/report/charts/chart.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>
#include <QTest>
#include <Qt>
#include <gmock/gmock.h>

namespace ncv::test {
namespace {

using SettingsFields = Window;

TEST_F(SettingsFields, TheProblemFiltersTheMetricsAndTheMetricSetsTheDirection) {
    auto& metric = field<QComboBox>("Metric");
    EXPECT_GE(metric.findText("ROC AUC"), 0);
    QTest::keyClick(&field<QComboBox>("Problem"), Qt::Key_Down);
    EXPECT_EQ(metric.findText("ROC AUC"), -1);
    QTest::keyClick(&metric, Qt::Key_Down);
    EXPECT_EQ(study().metrics[0].name, "RMSE");
    auto& better = field<QComboBox>("Better");
    EXPECT_EQ(better.currentText(), "Lower");
    QTest::keyClick(&better, Qt::Key_Up);
    EXPECT_EQ(study().metrics[0].chosenDirection, Direction::Higher);
}

TEST_F(SettingsFields, TypingATitleIsOneUndoStep) {
    typeInto("Title", "My study");
    EXPECT_EQ(study().settings.title, "My study");
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(study(), blankStudy());
    EXPECT_EQ(field<QLineEdit>("Title").text(), "");
    press(Qt::Key_Y, Qt::ControlModifier);
    EXPECT_EQ(field<QLineEdit>("Title").text(), "My study");
}

TEST_F(SettingsFields, LoweringTheFoldCountAsksBeforeDroppingScores) {
    paste("0.1, 0.2, 0.3, 0.4");
    typeInto("Outer folds", "4\n");
    EXPECT_EQ(column(Field::Outer).size(), 4U);
    answerNextDialog("Cancel");
    typeInto("Outer folds", "3\n");
    EXPECT_EQ(field<QSpinBox>("Outer folds").value(), 4);
    answerNextDialog("Remove 1 row");
    typeInto("Outer folds", "3\n");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.1", "0.2", "0.3"));
}

// Bounds from scipy.stats.norm.interval.
TEST_F(SettingsFields, TheLevelOrATypedZSetsTheInterval) {
    chooseFromMenu("Worked example");
    typeInto("Confidence %", "99");
    EXPECT_EQ(label("headline"), "99% CI 0.8387 to 0.8625 (normal)");
    typeInto("z", "1,96");
    EXPECT_EQ(label("headline"), "95% CI 0.8415 to 0.8597 (normal)");
    typeInto("z", "abc");
    EXPECT_EQ(field<QLineEdit>("z").text(), "abc");
    EXPECT_THAT(field("z").accessibleDescription().toStdString(), HasSubstr("is not used"));
}

TEST_F(SettingsFields, ANewStudyStartsAtTheFirstFoldWithNothingLeftOver) {
    type("0.1\n0.2\n0.3\n0.4\n0.5\n");
    typeInto("z", "abc");
    answerNextDialog("Don’t save");
    chooseFromMenu("New");
    type("0.9\n");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.9", "", "", "", ""));
    EXPECT_EQ(field<QLineEdit>("z").text(), "");
}

TEST_F(SettingsFields, ANonNestedScoreGivesItsGap) {
    chooseFromMenu("Worked example");
    click(window, "More");
    typeInto("Non-nested", "0.87");
    EXPECT_EQ(label("Non-nested gap"), "0.0194");
    showTab("Gaps");
    const Chart& chart = field<ui::ChartView>("Nested against non-nested").chart();
    EXPECT_NEAR(*chart.rows.at(0).value, 0.8506, 1e-12);
    EXPECT_EQ(chart.rows.at(1).value, 0.87);
}

} // namespace
} // namespace ncv::test
