#include "core/base/place.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/pages/blocks/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QList>
#include <QMimeData>
#include <QStringList>
#include <QTabBar>
#include <QTest>
#include <Qt>
#include <gmock/gmock.h>

namespace ncv::test {
namespace {

using Compare = Window;

// The figures are SciPy's: see tests/core/stats/comparison_test.cpp.
TEST_F(Compare, ASecondModelIsAddedTypedRenamedAndCompared) {
    EXPECT_EQ(field<QTabBar>("Models").count(), 1);
    paste(".81, .79, .84, .80, .83, .78, .82, .85, .80, .81");
    press(Qt::Key_T, Qt::ControlModifier);
    paste(".79, .78, .80, .80, .80, .77, .81, .81, .79, .80");
    onNextDialog([](QDialog& dialog) {
        dynamic_cast<QInputDialog&>(dialog).setTextValue("R&D <b>");
        dialog.accept();
    });
    chooseFromMenu("Rename model");
    EXPECT_EQ(field<QTabBar>("Models").tabText(1), "R&&D <b>");
    EXPECT_EQ(label("verdict"), "Model 1 scores higher than R&D <b>.");
    EXPECT_THAT(label("detail"), HasSubstr("(95% CI 0.003 to 0.033; p = 0.021)"));

    onNextDialog([this](QDialog& dialog) {
        choose(field<QComboBox>("Error bars", &dialog), "SD");
        dialog.reject();
    });
    click(*field<ui::ChartView>("Ranking").parentWidget(), "Edit chart");
    EXPECT_THAT(field<ui::ChartView>("Ranking").chart().caption, HasSubstr("± 1 SD"));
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

TEST_F(Compare, TheOverviewIsCopiedAsATableInOneClick) {
    chooseFromMenu("Four models");
    click(window, "Copy table");
    const QMimeData& copied = *QApplication::clipboard()->mimeData();
    EXPECT_THAT(copied.html().toStdString(),
                testing::AllOf(HasSubstr("<table"), HasSubstr("0.866 (0.851 to 0.880)"), HasSubstr("5 outer folds")));
    EXPECT_THAT(copied.text().toStdString(), HasSubstr("Gradient boosting\t0.866 (0.851 to 0.880)\t"));
}

TEST_F(Compare, AllTestsHasTheProbabilitiesThatThePageLeavesOut) {
    chooseFromMenu("Four models");
    onNextDialog([](QDialog& dialog) {
        const QList<ui::TableView*> tables = dialog.findChildren<ui::TableView*>();
        EXPECT_THAT(tables.at(1)->table().header(), ElementsAre("A", "B", "Test", "t", "p", "Adjusted p"));
        EXPECT_THAT(tables.at(2)->table().header(), testing::IsSupersetOf({"A better", "Equivalent"}));
        dialog.reject();
    });
    click(window, "All tests");
}

TEST_F(Compare, ATabAppearsOnlyWhenItHasSomethingToShow) {
    const auto tabs = [this] {
        QStringList texts;
        for (int tab = 0; tab < field<QTabBar>("Results").count(); ++tab) {
            texts << field<QTabBar>("Results").tabText(tab);
        }
        return texts.join(", ").toStdString();
    };
    type("0.8\n0.9\n");
    EXPECT_EQ(tabs(), "Summary, Paper");
    table().showCell(0, Field::Inner);
    type("0.9\t\tC=1\n");
    EXPECT_EQ(tabs(), "Summary, Tuning, Paper");

    press(Qt::Key_Tab, Qt::ControlModifier);
    EXPECT_EQ(label("verdict"), "The best inner score is 0.1000 better than the outer score.");
}

TEST_F(Compare, PastedRowsCanBeTakenAsRepeats) {
    paste("0.1, 0.2, 0.3, 0.4, 0.5, 0.7");

    answerNextDialog("Keep as 2 repeats of 3 folds");
    typeInto("Repeats", "2\n");
    EXPECT_THAT(column(Field::Repeat), ElementsAre("1", "1", "1", "2", "2", "2"));
    EXPECT_EQ(window.document().result()->repeatsOfRows, 2U);
}

TEST_F(Compare, TheTuningTabDrawsEachParameter) {
    chooseFromMenu("Worked example");
    showTab("Tuning");
    EXPECT_EQ(window.findChildren<QLabel*>("verdict").back()->text(), "Most frequent setting: max_depth=6, eta=0.05");
    EXPECT_EQ(field<ui::ChartView>("eta").chart().rows.size(), 3U);
}

TEST_F(Compare, PlanningStartsFromTheStudy) {
    chooseFromMenu("Worked example");
    onNextDialog([this](QDialog& dialog) {
        QTest::keyClicks(&field<QLineEdit>("Seconds per fit", &dialog), "60");
        EXPECT_EQ(dialog.findChild<QLabel*>("verdict")->text(), "155 model fits, about 2.6 h one after another");
        dialog.reject();
    });
    chooseFromMenu("Count the fits");
}

} // namespace
} // namespace ncv::test
