#include "core/base/place.h"
#include "core/report/report.h"
#include "core/study/fold_labels.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/folds/cell_delegate.h"
#include "ui/pages/blocks/table_view.h"

#include <QApplication>
#include <QDialog>
#include <QEvent>
#include <QLabel>
#include <QMouseEvent>
#include <QPoint>
#include <QString>
#include <QStringList>
#include <QTest>
#include <QToolTip>
#include <Qt>
#include <gmock/gmock.h>

namespace ncv::test {
namespace {

using SummaryTab = Window;

// Figures from NumPy and SciPy: see tests/core/stats/summary_test.cpp.
TEST_F(SummaryTab, ShowsTheWorkedExample) {
    chooseFromMenu("Worked example");
    EXPECT_EQ(label("SD"), "0.0104");
    EXPECT_EQ(label("SE"), "0.0046");
    EXPECT_EQ(label("Tuning-optimism gap"), "0.0358");
    EXPECT_EQ(label("Train-validation gap"), "0.0608");
    EXPECT_EQ(label("size"), "5 folds · 1,000 rows · 155 fits");
    EXPECT_EQ(label("Normal 95% CI"), "0.8415 to 0.8597");
    EXPECT_EQ(label("headline"), "0.8303 to 0.8689");
    EXPECT_THAT(window.findChild<QLabel*>("SE")->toolTip().toStdString(), HasSubstr("0.0104 / √5"));
    chooseFromMenu("Corrected t");
    EXPECT_EQ(label("headline"), "0.8313 to 0.8699");
    EXPECT_THAT(field<ui::ChartView>("Scores by fold").chart().reference->bandName, HasSubstr("corrected t"));
}

TEST_F(SummaryTab, WarnsBesideAnEstimateFromAnImpossibleScore) {
    paste("fold,accuracy\n1,0.84\n2,86.1\n3,0.83\n");
    click(window, "Import");
    settle();
    EXPECT_THAT(label("warning"), HasSubstr("in fold 2, is not a possible accuracy"));
    window.document().history().setIndex(0);
    EXPECT_EQ(label("warning"), "(not shown)");
}

TEST_F(SummaryTab, AllFiguresHasTheFormulasAndTheReasonsForWhatIsAbsent) {
    type("0.8\n0.9\n");
    onNextDialog([](QDialog& dialog) {
        const Table& figures = dialog.findChild<ui::TableView*>()->table();
        EXPECT_THAT(figures.rows, testing::Contains(ElementsAre("Variance", "0.005000", HasSubstr("(n − 1)"))));
        EXPECT_THAT(figures.rows, testing::Contains(ElementsAre("Training mean", "–", "Needs the training scores.")));
        dialog.reject();
    });
    click(window, "All figures");
}

TEST_F(SummaryTab, ACheckOpensToItsRemedy) {
    QStringList scores;
    for (int fold = 0; fold < 15; ++fold) {
        scores << QString("0.8%1").arg(fold % 7);
    }
    paste(scores.join(", "));
    EXPECT_THAT(label("check"), HasSubstr("are taken as one cross-validation"));
    click(window, "3 repeats of 5 folds");
    settle();
    EXPECT_EQ(window.document().result()->shape, (Shape{5, 3}));
}

TEST_F(SummaryTab, ANarrowWindowKeepsTheEstimateInViewWhileTyping) {
    window.resize(700, 600);
    settle();
    table().setFocus();
    type("0.842\n0.857\n0.851\n0.839\n0.864\n");
    EXPECT_EQ(label("estimate in view"), "Score 0.8506, 95% CI 0.8313 to 0.8699");
}

TEST_F(SummaryTab, HoveringOverARowOfAChartGivesExactValues) {
    chooseFromMenu("Four models");
    auto& chart = field<ui::ChartView>("Ranking");
    const QPoint at = chart.positionOf({0.8, 0});
    QMouseEvent hover(QEvent::MouseMove, at, chart.mapToGlobal(at), Qt::NoButton, {}, {});
    QApplication::sendEvent(chart.viewport(), &hover);
    // From statsmodels: see tests/app/documents_test.cpp.
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("Gradient boosting: 0.86624 (0.850807 to 0.880301)"));
}

TEST_F(SummaryTab, HoveringNamesAFoldAndAClickSelectsItsRow) {
    chooseFromMenu("Worked example");
    table().showCell(2, Field::Params);
    type("<i>depth</i>\n");
    auto& chart = field<ui::ChartView>("Scores by fold");
    const QPoint at = chart.positionOf({3, 0.87});
    QMouseEvent hover(QEvent::MouseMove, at, chart.mapToGlobal(at), Qt::NoButton, {}, {});
    QApplication::sendEvent(chart.viewport(), &hover);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::AllOf(HasSubstr("Fold 3"), HasSubstr("&lt;i&gt;depth")));
    EXPECT_EQ(table().findChild<ui::CellDelegate*>()->markedRow(), 2U);

    QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.positionOf({2, 0.87}));
    EXPECT_TRUE(table().selectionModel()->isRowSelected(1));
}

} // namespace
} // namespace ncv::test
