#include "core/base/place.h"
#include "core/report/charts/chart.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>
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
    choose(metric, "RMSE");
    EXPECT_EQ(study().metrics[0].name, "RMSE");
    auto& better = field<QComboBox>("Better");
    EXPECT_EQ(better.currentText(), "Lower");
    QTest::keyClick(&better, Qt::Key_Up);
    EXPECT_EQ(study().metrics[0].chosenDirection, Direction::Higher);
}

TEST_F(SettingsFields, PickingAnotherMetricShowsItAndRelabelsNothing) {
    paste("fold,auc,rmse\n1,0.7,3\n2,0.8,5");
    const Study before = study();
    auto& metric = field<QComboBox>("Metric");
    EXPECT_EQ(metric.count(), 2);

    choose(metric, "RMSE");
    EXPECT_THAT(column(Field::Outer), ElementsAre("3", "5"));
    EXPECT_THAT(label("remark"), HasSubstr("lower is better"));
    EXPECT_EQ(study(), before);
}

TEST_F(SettingsFields, ThePencilRenamesTheMetricAndSetsItsDirection) {
    paste("fold,auc,rmse\n1,0.7,3\n2,0.8,5");
    onNextDialog([this](QDialog& dialog) {
        auto& name = field<QComboBox>("Name", &dialog);
        name.setEditText("RMSE");
        EXPECT_FALSE(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->isEnabled());
        name.setEditText("Regret");
        choose(field<QComboBox>("Better", &dialog), "Lower");
        click(dialog, "OK");
    });
    click(window, "Rename the metric");
    EXPECT_EQ(study().metrics[0].name, "Regret");
    EXPECT_EQ(study().metrics[0].chosenDirection, Direction::Lower);
    EXPECT_TRUE(field("Better").isVisible()) << "More settings opens by itself when one is set.";
}

TEST_F(SettingsFields, ANumberOfFoldsThatIsStillBeingTypedIsSaved) {
    typeInto("Outer folds", "7");
    chooseInNextDialog(folder.filePath("s.ncv"));
    press(Qt::Key_S, Qt::ControlModifier);
    settle();
    EXPECT_EQ(field<QSpinBox>("Outer folds").value(), 7);
    EXPECT_EQ(fromStudyFile(contentsOf(folder.filePath("s.ncv")).toStdString())->models[0].folds.size(), 7U);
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
    typeInto("Level", "99%");
    EXPECT_EQ(label("Normal 99% CI"), "0.8387 to 0.8625");
    click(window, "More settings");
    typeInto("z", "1,96");
    EXPECT_EQ(label("Normal 95% CI"), "0.8415 to 0.8597");
    typeInto("z", "abc");
    EXPECT_EQ(field<QLineEdit>("z").text(), "abc");
    EXPECT_THAT(field("z").accessibleDescription().toStdString(), HasSubstr("is not valid"));
}

TEST_F(SettingsFields, ANewStudyStartsAtTheFirstFoldWithNothingLeftOver) {
    type("0.1\n0.2\n0.3\n0.4\n0.5\n");
    click(window, "More settings");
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
    showTab("Tuning");
    const Chart& chart = field<ui::ChartView>("Nested against non-nested").chart();
    EXPECT_NEAR(*chart.rows.at(0).value, 0.8506, 1e-12);
    EXPECT_EQ(chart.rows.at(1).value, 0.87);
}

} // namespace
} // namespace ncv::test
