#include "core/base/text.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/charts/chart_view.h"
#include "ui/common/callout.h"
#include "ui/run/plan_page.h"

#include <QByteArray>
#include <QComboBox>
#include <QCoreApplication>
#include <QDateTime>
#include <QFile>
#include <QLabel>
#include <QProgressBar>
#include <QString>
#include <QTest>
#include <gmock/gmock.h>

#include <array>
#include <functional>
#include <string>

namespace ncv::test {
namespace {

class RunOnData : public Window {
protected:
    ui::PlanPage& page() { return field<ui::PlanPage>("Plan"); }
    ui::PlanDraft& draft() { return *page().findChild<ui::PlanDraft*>(); }

    void waitForCheck() {
        ASSERT_TRUE(QTest::qWaitFor([this] { return !draft().isChecking(); }, 20'000));
    }

    void plan(const QString& path) {
        chooseInNextDialog(path);
        chooseFromMenu("Run on data");
        ASSERT_TRUE(QTest::qWaitFor([this] { return window.findChild<ui::PlanPage*>() != nullptr; }, 20'000));
        waitForCheck();
    }

    void edit(const std::function<void(Plan&)>& change) {
        draft().edit(change);
        waitForCheck();
    }

    void answer(const QString& button) { answer(button, page()); }

    void answer(const QString& button, QWidget& within) {
        click(within, button);
        settle();
        waitForCheck();
    }

    void runIt() {
        const int before = window.document().history().count();
        click(page(), "Run");
        ASSERT_TRUE(QTest::qWaitFor([&] { return window.document().history().count() > before; }, 20'000));
        settle();
    }

    std::string obstacle() { return page().findChild<ui::Callout*>()->text().toStdString(); }

    static QByteArray doses(const std::string& eighth) {
        std::string table = "dose,age,y";
        for (int row = 0; row < 30; ++row) {
            table += cat("\n", row == 7 ? eighth : cat(row * 11 % 30, ".5"), ",", row * 7 % 13, ",", row * 5 % 29);
        }
        return QByteArray::fromStdString(table);
    }
};

// scikit-learn 1.9.1 gives 0.4780, 0.4754 and 0.4785.
TEST_F(RunOnData, TheDiabetesExampleHasScikitLearnsScores) {
    chooseFromMenu("Diabetes");
    const std::array means{0.4780, 0.4754, 0.4785};
    for (std::size_t model = 0; model < means.size(); ++model) {
        EXPECT_NEAR(*window.document().analysis().metrics[0].models.at(model).summary.mean, means.at(model), 5e-5);
    }
    showTab("Tuning");
    EXPECT_EQ(field<ui::ChartView>("Inner score against alpha").chart().traces.size(), 6U);
}

TEST_F(RunOnData, ARecurringIdentifierIsAskedAboutBeforeTheRun) {
    plan(NCV_FIXTURES "/cases/engine/visits.csv");
    EXPECT_THAT(obstacle(), testing::AllOf(HasSubstr("patient"), Not(HasSubstr("--"))));
    EXPECT_EQ(label("time"), "1 question is open");
    answer(QString::fromStdString(draft().obstacles().at(0).remedy.choices.at(0).label));
    runIt();
    EXPECT_EQ(study().run->roles().target, "target");
    EXPECT_EQ(study().run->roles().group, "patient");
}

// The workbook was written by pandas. With "case" as class 1, scikit-learn 1.9.1 gives a mean F1 of 0.7722.
TEST_F(RunOnData, AClinicsWorkbookRunsWithoutItsIdentifierAndDates) {
    plan(NCV_FIXTURES "/clinic.xlsx");
    EXPECT_EQ(field<QComboBox>("Positive class").currentText(), "case");
    edit([](Plan& plan) {
        plan.metric = RunMetric::F1;
        plan.grid = "0.1,1";
        plan.repeats = 1;
        plan.roles.dropIncompleteRows = true;
    });
    runIt();
    EXPECT_NEAR(*window.document().result()->summary.mean, 0.7722, 5e-5);
    EXPECT_THAT(study().run->unsuitable, ElementsAre("MRN", "Visit"));
}

TEST_F(RunOnData, AValueBelowADetectionLimitIsAQuestionWithAnswersToClick) {
    plan(write("doses.csv", doses("<5")));
    EXPECT_THAT(obstacle(), testing::AllOf(HasSubstr("<5"), Not(HasSubstr("--"))));
    answer("Use half the limit");
    runIt();
    EXPECT_EQ(study().run->plan.meanings.detectionLimit, DetectionLimit::Half);
    EXPECT_EQ(study().run->imputedNumbers, 0U);
}

TEST_F(RunOnData, ATableThatWasCorrectedMeanwhileIsReadAgain) {
    plan(write("doses.csv", doses("")));
    QFile corrected(write("doses.csv", doses("2.5")));
    ASSERT_TRUE(corrected.open(QFile::Append));
    corrected.setFileTime(QDateTime::currentDateTime().addSecs(2), QFile::FileModificationTime);
    runIt();
    EXPECT_EQ(study().run->imputedNumbers, 0U);
}

TEST_F(RunOnData, TheMetricOfARunCannotBeRelabelled) {
    chooseFromMenu("Diabetes");
    EXPECT_EQ(field<QComboBox>("Metric").currentText(), "R²");
    EXPECT_EQ(field<QComboBox>("Metric").count(), 1);
    EXPECT_FALSE(field("Rename the metric, or set its direction").isEnabled());
    chooseFromMenu("New");
    EXPECT_TRUE(field("Rename the metric, or set its direction").isEnabled());
}

TEST_F(RunOnData, AnEditedPlanChangesOneModelAndUndoBringsTheOldRunBack) {
    chooseFromMenu("Diabetes");
    const Study first = study();
    click(window, "Edit plan");
    waitForCheck();
    edit([](Plan& plan) { plan.models[0].predictors = {"bmi", "bp"}; });
    runIt();

    EXPECT_THAT(study().models[0].fitting->columns, ElementsAre("bmi", "bp"));
    EXPECT_NE(study().models[0].series, first.models[0].series);
    EXPECT_EQ(study().models[1], first.models[1]);
    chooseFromMenu("Undo");
    EXPECT_EQ(study(), first);
}

TEST_F(RunOnData, OpeningATableOfCasesShowsItsPlan) {
    window.open({NCV_FIXTURES "/clinic.xlsx"});
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.findChild<ui::PlanPage*>() != nullptr; }, 20'000));
    waitForCheck();
    EXPECT_EQ(label("table"), "clinic.xlsx");
    EXPECT_EQ(study(), blankStudy());
}

TEST_F(RunOnData, ACohortWithAColumnNamedLikeAScoreOpensAsAPlanToo) {
    std::string table = "Patient,Age,Sex,Risk score,Died";
    for (int row = 0; row < 80; ++row) {
        table += cat("\nP", row, ",", 40 + row * 7 % 45, row % 3 == 0 ? ",F,0." : ",M,0.", 10 + row * 13 % 80, ",",
                     row * 5 % 7 / 4);
    }
    window.open({write("cohort.csv", QByteArray::fromStdString(table))});
    ASSERT_TRUE(QTest::qWaitFor([&] { return window.findChild<ui::PlanPage*>() != nullptr; }, 20'000));
    EXPECT_THAT(banner(), HasSubstr("table of cases"));
}

TEST_F(RunOnData, APlanThatWasLeftCanBeResumed) {
    plan(write("doses.csv", doses("<5")));
    answer("Use the limit");
    click(page(), "Cancel");
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    answer("Back to the plan", window);
    EXPECT_EQ(draft().plan().meanings.detectionLimit, DetectionLimit::Limit);
}

TEST_F(RunOnData, StopEndsTheRunAndLeavesTheStudy) {
    plan(NCV_FIXTURES "/cases/engine/wide.csv");
    edit([](Plan& plan) { plan.repeats = 5000; });
    click(page(), "Run");
    EXPECT_TRUE(field<QProgressBar>("Progress").isVisible());
    click(page(), "Stop");
    EXPECT_FALSE(field<QProgressBar>("Progress").isVisible());
    click(page(), "Cancel");
    EXPECT_EQ(study(), blankStudy());
}

} // namespace
} // namespace ncv::test
