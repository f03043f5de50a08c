#include "core/base/place.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QApplication>
#include <QEvent>
#include <QLabel>
#include <QMouseEvent>
#include <QPoint>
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
    EXPECT_EQ(label("Model fits"), "155");
    EXPECT_THAT(window.findChild<QLabel*>("SE")->toolTip().toStdString(), HasSubstr("0.0104 / √5"));
    click(window, "Corrected t");
    EXPECT_EQ(label("headline"), "95% CI 0.8313 to 0.8699 (corrected t)");
}

TEST_F(SummaryTab, HoveringNamesAFoldAndAClickSelectsItsRow) {
    chooseFromMenu("Worked example");
    table().showCell(2, Field::Params);
    type("<i>depth</i>\n");
    auto& chart = field<ui::ChartView>("Scores by fold");
    const QPoint at = chart.positionOfFold(2);
    QMouseEvent hover(QEvent::MouseMove, at, chart.mapToGlobal(at), Qt::NoButton, {}, {});
    QApplication::sendEvent(chart.viewport(), &hover);
    EXPECT_THAT(QToolTip::text().toStdString(), testing::AllOf(HasSubstr("Fold 3"), HasSubstr("&lt;i&gt;depth")));
    QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.positionOfFold(1));
    EXPECT_TRUE(table().selectionModel()->isRowSelected(1));
}

} // namespace
} // namespace ncv::test
