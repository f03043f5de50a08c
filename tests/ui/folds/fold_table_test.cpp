#include "core/base/place.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/folds/fold_model.h"

#include <QApplication>
#include <QClipboard>
#include <QLocale>
#include <Qt>
#include <gmock/gmock.h>

#include <vector>

namespace ncv::test {
namespace {

using FoldTable = Window;

TEST_F(FoldTable, TypingFiveScoresGivesTheEstimate) {
    EXPECT_TRUE(field("Start").isVisible());
    type("0.842\n0.857\n0.851\n0.839\n");
    EXPECT_THAT(label("remark"), HasSubstr("4 of 5 folds"));
    type("0.864\n");
    EXPECT_EQ(label("Mean"), "0.8506");
    EXPECT_EQ(label("headline"), "0.8313 to 0.8699");
}

TEST_F(FoldTable, EnterReturnsToWhereTheTabsBegan) {
    table().showCell(0, Field::Size);
    type("200\t0.9\t0.88\t0.84\n100\t0.8\n");
    EXPECT_THAT(column(Field::Size), ElementsAre("200", "100", "", "", ""));
    EXPECT_THAT(column(Field::Train), ElementsAre("0.9", "0.8", "", "", ""));
    EXPECT_EQ(column(Field::Outer)[0], "0.84");
}

TEST_F(FoldTable, TypingOnAfterTheLastRowAddsOne) {
    type("1\n2\n3\n4\n5\n6\n");
    EXPECT_THAT(column(Field::Outer), ElementsAre("1", "2", "3", "4", "5", "6"));
}

TEST_F(FoldTable, EditingKeepsEveryDigit) {
    type("0.851234567891\n");
    press(Qt::Key_Up);
    press(Qt::Key_F2);
    press(Qt::Key_Return);
    EXPECT_EQ(column(Field::Outer)[0], "0.851234567891");
    EXPECT_EQ(window.document().history().count(), 1);
}

TEST_F(FoldTable, AnInvalidCellStaysIsExplainedAndWithholdsTheEstimate) {
    type("0.8\n<b>0.9x\n0.7\n");
    EXPECT_EQ(column(Field::Outer)[1], "<b>0.9x");
    EXPECT_EQ(label("Mean"), "–");
    EXPECT_THAT(label("problem"), HasSubstr("Fold 2, outer score: \"<b>0.9x\" is not a number"));
    EXPECT_THAT(table().model()->index(1, 5).data(Qt::ToolTipRole).toString().toStdString(),
                HasSubstr("&lt;b&gt;0.9x"));
    chooseFromMenu("Export PDF");
    EXPECT_THAT(banner(), HasSubstr("Nothing was exported. Fold 2"));
}

TEST_F(FoldTable, BothDecimalMarksWorkUnderAGermanLocale) {
    QLocale::setDefault(QLocale(QLocale::German));
    type("0,85\n0.85\n0,851\n0.851\n1,763\n");
    QLocale::setDefault(QLocale::c());
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.85", "0.85", "0.851", "0.851", "1.763"));
}

TEST_F(FoldTable, ListsRunDownAndAddRows) {
    paste("0.1, 0.2, 0.3, 0.4, 0.5, 0.6");
    table().showCell(0, Field::Size);
    paste("200,200,200,200,200");
    table().showCell(4, Field::Params);
    paste("C=1, gamma=0.1\nC=2, gamma=0.2\n");
    EXPECT_THAT(column(Field::Size), ElementsAre("200", "200", "200", "200", "200", ""));
    EXPECT_EQ(column(Field::Params)[5], "C=2, gamma=0.2");
    EXPECT_EQ(label("Mean"), "0.3500");
}

TEST_F(FoldTable, CopyCutDeleteAndFillDownUndoOneByOne) {
    table().showCell(0, Field::Inner);
    paste("0.9\t0.8\n0.7\t0.6");
    std::vector<Study> steps{study()};
    press(Qt::Key_Right, Qt::ShiftModifier);
    press(Qt::Key_Down, Qt::ShiftModifier);
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QApplication::clipboard()->text().toStdString(), "0.9\t0.8\n0.7\t0.6\n");
    press(Qt::Key_D, Qt::ControlModifier);
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.8", "0.8", "", "", ""));
    steps.push_back(study());
    table().showCell(0, Field::Outer);
    press(Qt::Key_X, Qt::ControlModifier);
    steps.push_back(study());
    press(Qt::Key_Down);
    press(Qt::Key_Delete);
    EXPECT_THAT(column(Field::Outer), ElementsAre("", "", "", "", ""));
    steps.push_back(study());
    press(Qt::Key_Minus, Qt::ControlModifier);
    EXPECT_EQ(column(Field::Fold).size(), 4U);
    steps.push_back(study());
    press(Qt::Key_Return, Qt::ControlModifier);
    EXPECT_EQ(column(Field::Fold).size(), 5U);

    const Study last = study();
    for (std::size_t left = steps.size(); left > 0; --left) {
        press(Qt::Key_Z, Qt::ControlModifier);
        EXPECT_EQ(study(), steps[left - 1]);
    }
    for (std::size_t step = 0; step < steps.size(); ++step) {
        press(Qt::Key_Y, Qt::ControlModifier);
    }
    EXPECT_EQ(study(), last);
}

TEST_F(FoldTable, TabLeavesTheTableAfterItsLastCell) {
    table().showCell(4, Field::Params);
    press(Qt::Key_Tab);
    EXPECT_FALSE(table().hasFocus());
}

TEST_F(FoldTable, OneHugeScoreDoesNotHideTheOthersDecimals) {
    paste("1.234, 1.301, 1250.5, 1.19, 1.22");
    EXPECT_EQ(table().model()->index(0, ui::FoldModel::columnOf(Field::Outer)).data().toString(), "1.234");
    EXPECT_EQ(label("Mean"), "251.09");
}

TEST_F(FoldTable, TabGoesFromRowToRowPastTheLabels) {
    table().showCell(3, Field::Params);
    type("C=1\t50\t\t\t0.8\tC=2\t60\n");
    EXPECT_THAT(column(Field::Fold), ElementsAre("1", "2", "3", "4", "5", "6"));
    EXPECT_THAT(column(Field::Size), ElementsAre("", "", "", "", "50", "60"));
    EXPECT_THAT(column(Field::Params), ElementsAre("", "", "", "C=1", "C=2", ""));
}

TEST_F(FoldTable, FoldsKeepTheirLabelsAndTheirPartnersWhenOneIsRemoved) {
    paste("fold,A,B\n1,0.5,0.4\n2,0.9,0.8\n3,0.7,0.65\n4,0.6,0.45");
    table().showCell(0, Field::Outer);
    table().setFocus();
    press(Qt::Key_Minus, Qt::ControlModifier);
    EXPECT_THAT(column(Field::Fold), ElementsAre("2", "3", "4"));
    EXPECT_NEAR(*window.document().analysis().metrics[0].comparison(0, 1).difference, (0.1 + 0.05 + 0.15) / 3, 1e-12);

    press(Qt::Key_Plus, Qt::ControlModifier);
    press(Qt::Key_Plus, Qt::ControlModifier);
    EXPECT_THAT(column(Field::Fold), ElementsAre("5", "1", "2", "3", "4"));
}

TEST_F(FoldTable, RetypingABadLastScoreMendsItAndOneUndoRemovesAnAddedRow) {
    table().setFocus();
    type("0.81\n0.82\n0.83\n0.84\n0..85\n0.85\n0.86\n");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.81", "0.82", "0.83", "0.84", "0.85", "0.86"));
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(column(Field::Outer).size(), 5U);
}

} // namespace
} // namespace ncv::test
