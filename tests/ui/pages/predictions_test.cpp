#include "core/study/predictions/fold_scores.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"

#include <QSlider>
#include <QTableView>

namespace ncv::test {
namespace {

class PredictionsInWindow : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        paste("fold,y_true,probability\n1,0,0.1\n1,0,0.4\n1,1,0.35\n1,1,0.8\n2,0,0.2\n2,0,0.3\n2,1,0.6\n2,1,0.9\n");
        showTab("Predictions");
    }
};

// Counted by hand.
TEST_F(PredictionsInWindow, TheSliderMovesTheMatrixAtOnceAndTheStudyWhenLetGo) {
    EXPECT_EQ(label("True positives"), "3");
    EXPECT_EQ(label("False positives"), "0");

    auto& slider = field<QSlider>("Threshold, in percent");
    slider.setSliderDown(true);
    slider.setValue(25);
    EXPECT_EQ(label("True positives"), "4");
    EXPECT_EQ(label("False positives"), "2");
    EXPECT_THAT(field<ui::ChartView>("ROC curve").chart().traces.back().runs.at(0), ElementsAre(Point{0.5, 1}));
    EXPECT_FALSE(study().settings.threshold);

    slider.setSliderDown(false);
    EXPECT_EQ(study().settings.threshold, 0.25);
    window.document().history().undo();
    EXPECT_EQ(label("True positives"), "3");
}

TEST_F(PredictionsInWindow, TheFoldsAreLockedAndTheRowsCanBeSeen) {
    EXPECT_FALSE(table().model()->flags(table().model()->index(0, 0)).testFlag(Qt::ItemIsEditable));
    EXPECT_FALSE(field("Outer folds").isEnabled());
    click(window, "Predictions");
    EXPECT_TRUE(field<QTableView>("Prediction table").isVisible());
    EXPECT_EQ(field<QTableView>("Prediction table").model()->rowCount(), 8);
}

TEST_F(PredictionsInWindow, SavingOffersToLeaveTheOutcomesOut) {
    const QString path = folder.filePath("shared.ncv");
    chooseInNextDialog(path);
    answerNextDialog("Save without them");
    chooseFromMenu("Save as");
    EXPECT_THAT(contentsOf(path).toStdString(), testing::AllOf(HasSubstr("roc_auc"), Not(HasSubstr("\"truth\""))));
    EXPECT_FALSE(hasPredictions(study()));
}

} // namespace

} // namespace ncv::test
