#include "core/base/place.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QComboBox>
#include <QDialog>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTest>
#include <Qt>
#include <gmock/gmock.h>

namespace ncv::test {
namespace {

using Compare = Window;

// The figures are SciPy's: see tests/core/stats/comparison_test.cpp.
TEST_F(Compare, ASecondModelIsAddedTypedRenamedAndCompared) {
    EXPECT_FALSE(field("Models").isVisible());
    paste(".81, .79, .84, .80, .83, .78, .82, .85, .80, .81");
    press(Qt::Key_T, Qt::ControlModifier);
    paste(".79, .78, .80, .80, .80, .77, .81, .81, .79, .80");
    onNextDialog([](QDialog& dialog) {
        dynamic_cast<QInputDialog&>(dialog).setTextValue("R&D <b>");
        dialog.accept();
    });
    chooseFromMenu("Rename model");
    EXPECT_EQ(field<QTabBar>("Models").tabText(1), "R&&D <b>");
    EXPECT_EQ(label("verdict"),
              "Model 1 is better than R&D <b>: difference 0.0180, 95% CI 0.0035 to 0.0325, corrected p = 0.021.");

    QTest::keyClick(&field<QComboBox>("Error bars"), Qt::Key_Down);
    EXPECT_THAT(field<ui::ChartView>("Mean of each model").chart().caption, HasSubstr("± 1 SD"));
    chooseFromMenu("Duplicate model");
    EXPECT_EQ(field<QTabBar>("Models").count(), 3);
    chooseFromMenu("Remove model");
    chooseFromMenu("Remove model");
    EXPECT_EQ(label("Mean"), "0.8130");
}

TEST_F(Compare, AnAssumedDirectionIsAskedAboveTheVerdict) {
    paste("fold,ridge,forest\n1,3.1,2.1\n2,3.3,2.4\n3,3.0,2.2");
    showTab("Compare");
    EXPECT_THAT(label("question"), HasSubstr("higher is taken to be better"));

    click(window, "Lower is better");
    settle();

    EXPECT_THAT(label("verdict"), testing::StartsWith("forest"));
}

TEST_F(Compare, SwitchingTheMetricSwitchesTableAndResults) {
    paste("fold,auc,rmse\n1,0.7,3\n2,0.8,5");
    QTest::keyClick(&field<QComboBox>("Shown metric"), Qt::Key_Down);
    EXPECT_THAT(column(Field::Outer), ElementsAre("3", "5"));
    EXPECT_THAT(label("remark"), HasSubstr("lower is better"));
}

TEST_F(Compare, PastedRowsCanBeTakenAsRepeats) {
    paste("0.1, 0.2, 0.3, 0.4, 0.5, 0.7");
    click(window, "More");
    answerNextDialog("Keep as 2 repeats of 3 folds");
    typeInto("Repeats", "2\n");
    EXPECT_THAT(column(Field::Repeat), ElementsAre("1", "1", "1", "2", "2", "2"));
    EXPECT_THAT(label("headline"), HasSubstr("corrected t"));
}

TEST_F(Compare, TheHyperparametersTabDrawsEachParameter) {
    chooseFromMenu("Worked example");
    showTab("Hyperparameters");
    EXPECT_EQ(label("verdict"), "Most frequent setting: max_depth=6, eta=0.05");
    EXPECT_EQ(field<ui::ChartView>("eta").chart().rows.size(), 3U);
}

TEST_F(Compare, PlanningStartsFromTheStudy) {
    chooseFromMenu("Worked example");
    onNextDialog([this](QDialog& dialog) {
        QTest::keyClicks(&field<QLineEdit>("Seconds a fit", &dialog), "60");
        EXPECT_EQ(dialog.findChild<QLabel*>("verdict")->text(), "155 model fits, about 2.6 h one after another");
        dialog.reject();
    });
    chooseFromMenu("Plan a run");
}

} // namespace
} // namespace ncv::test
