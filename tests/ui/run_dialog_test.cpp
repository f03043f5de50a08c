#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/run/run_dialog.h"

#include <QProgressBar>
#include <QSpinBox>

namespace ncv::test {
namespace {

class RunOnData : public Window {
protected:
    void openDialog(const QString& path, const std::function<void(QDialog&)>& act) {
        bool done = false;
        chooseInNextDialog(path);
        onNextDialog([&](QDialog& dialog) {
            settle();
            act(dialog);
            done = true;
        });
        chooseFromMenu("Run on data");
        ASSERT_TRUE(QTest::qWaitFor([&] { return done; }, 60'000));
        settle();
    }
};

// scikit-learn 1.9.1 gives 0.4780, 0.4754 and 0.4785.
TEST_F(RunOnData, TheDiabetesExampleHasScikitLearnsScores) {
    chooseFromMenu("Diabetes");
    const std::array means{0.4780, 0.4754, 0.4785};
    for (std::size_t model = 0; model < means.size(); ++model) {
        EXPECT_NEAR(*window.document().analysis().metrics[0].models.at(model).summary.mean, means.at(model), 5e-5);
    }
    showTab("Run");
    EXPECT_EQ(field<ui::ChartView>("Inner score against the penalty").chart().traces.size(), 6U);
}

TEST_F(RunOnData, ADataTableBecomesAStudy) {
    openDialog(NCV_FIXTURES "/engine/visits.csv", [this](QDialog& dialog) {
        EXPECT_EQ(label("fits"), "205 model fits");
        click(dialog, "Run");
    });
    EXPECT_EQ(study().run->target, "target");
    EXPECT_EQ(study().run->group, "patient");
    EXPECT_EQ(study().models.size(), 2U);
}

TEST_F(RunOnData, CancelStopsTheRunAndLeavesTheStudy) {
    openDialog(NCV_FIXTURES "/engine/wide.csv", [this](QDialog& dialog) {
        field<QSpinBox>("Repeats", &dialog).setValue(20'000);
        click(dialog, "Run");
        EXPECT_TRUE(field<QProgressBar>("Progress").isVisible());
        click(dialog, "Cancel");
        EXPECT_FALSE(field<QProgressBar>("Progress").isVisible());
        click(dialog, "Cancel");
    });
    EXPECT_EQ(study(), blankStudy());
}

} // namespace
} // namespace ncv::test
