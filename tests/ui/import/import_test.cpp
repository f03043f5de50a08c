#include "core/base/cancellation.h"
#include "core/base/place.h"
#include "core/report/charts/chart.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/common/job.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QString>
#include <QTableWidget>
#include <QTest>
#include <QUrl>
#include <Qt>
#include <gmock/gmock.h>

#include <memory>
#include <stop_token>
#include <thread>
#include <vector>

namespace ncv::test {
namespace {

class Import : public Window {
protected:
    std::vector<double> columnOfModel(std::size_t model) {
        std::vector<double> scores;
        for (const Scores& row : study().models.at(model).series.at(0).rows) {
            scores.push_back(row.outer.number().value_or(-1));
        }
        return scores;
    }
};

TEST_F(Import, AClearTableGoesStraightInAndSaysWhatWasRead) {
    typeInto("Title", "Kept");
    table().setFocus();
    paste("{'fit_time': array([1.5, 2.5]), 'test_score': array([0.8, 0.9])}");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.8", "0.9"));
    EXPECT_EQ(banner(), "Read 2 folds, with \"test_score\" as outer. Ignored \"fit_time\".");
    EXPECT_EQ(study().settings.title, "Kept");
}

TEST_F(Import, ADroppedFileNamesTheWindow) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(write("kidney.csv", "fold;outer\n1;0,8\n2;0,9\n"))});
    QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &drop);
    settle();
    EXPECT_EQ(label("Mean"), "0.8500");
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("kidney.csv"));
}

TEST_F(Import, IntoAStudyWithDataItAddsOrReplacesInOneStep) {
    chooseFromMenu("Worked example");
    const Study before = study();
    const QString scores = "fold,outer\n1,0.1\n2,0.2\n3,0.3\n4,0.4\n5,0.5";
    answerNextDialog("Add as a model");
    paste(scores);
    EXPECT_EQ(study().models.size(), 2U);
    EXPECT_EQ(study().metrics.size(), 1U);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(study(), before);
    answerNextDialog("Replace");
    paste(scores);
    EXPECT_EQ(study().models.size(), 1U);
    EXPECT_EQ(label("Mean"), "0.3000");
}

TEST_F(Import, NewResultsReplaceOneModelAndLeaveTheOthersAndTheDisplayChoices) {
    paste("fold,A,B,C\n1,0.81,0.79,0.70\n2,0.79,0.78,0.72");
    choose(field<QComboBox>("Differences against"), "B");
    const Study before = study();

    answerNextDialog("Update B");
    paste("model,fold,score\nB,1,0.5\nB,2,0.6");
    ASSERT_EQ(study().models.size(), 3U);
    EXPECT_THAT(columnOfModel(1), ElementsAre(0.5, 0.6));
    EXPECT_EQ(study().models[0], before.models[0]);
    EXPECT_EQ(study().models[2], before.models[2]);
    EXPECT_EQ(study().presentation, before.presentation);
}

TEST_F(Import, OneClickTurnsUnknownColumnsIntoMetrics) {
    paste("fold,alpha7,beta9\n1,0.1,0.2\n2,0.3,0.4");
    EXPECT_EQ(study().models.size(), 2U);
    click(window, "They are metrics");
    settle();
    EXPECT_EQ(study().models.size(), 1U);
    EXPECT_EQ(study().metrics.size(), 2U);
}

TEST_F(Import, ATableFromABrowserIsReadFromItsHtml) {
    auto data = std::make_unique<QMimeData>();
    data->setText("fold\tauc\n1\t0.811\n2\t0.84");
    data->setHtml("<table><tr><th>fold</th><th>auc</th></tr><tr><td>1</td><td>0.81<sup>1</sup></td></tr><tr><td>2</"
                  "td><td>0.84</td></tr></table>");
    QApplication::clipboard()->setMimeData(data.release());
    press(Qt::Key_V, Qt::ControlModifier);
    settle();

    EXPECT_THAT(column(Field::Outer), ElementsAre("0.81", "0.84"));
}

TEST_F(Import, AnAssumedDirectionIsAskedAndAChangeOfSignCanBeUndone) {
    paste("fold,test_regret\n1,0.25\n2,0.75");
    EXPECT_NE(label("question"), "(not shown)");
    click(window, "Lower");
    settle();
    EXPECT_EQ(study().metrics[0].chosenDirection, Direction::Lower);
    EXPECT_EQ(label("question"), "(not shown)");

    answerNextDialog("Replace");
    table().setFocus();
    paste("fold,neg_mean_squared_error\n1,-2\n2,-4");
    EXPECT_EQ(window.document().result()->summary.mean, 3);
    click(window, "Keep the signs");
    settle();
    EXPECT_EQ(window.document().result()->summary.mean, -3);
}

TEST_F(Import, ASlowReadCanBeCancelled) {
    const QString pipe = folder.filePath("slow.csv");
    outputOf("mkfifo", {pipe});
    window.open({pipe});
    ASSERT_TRUE(QTest::qWaitFor([&] { return banner() == "Reading…"; }, 60'000));
    click(window, "Cancel");
    settle();
    write("slow.csv", "fold,outer\n1,0.8\n2,0.9\n");
    EXPECT_THAT(banner(), HasSubstr("cancelled"));
    EXPECT_EQ(study(), blankStudy());
}

TEST(Job, CancelledWorkStopsAndDeliversNothing) {
    std::vector<int> delivered;
    ui::Job job;
    const auto deliver = [&](int value) { delivered.push_back(value); };
    job.start(
        [] {
            while (!currentStopToken().stop_requested()) {
                std::this_thread::yield();
            }
            return 1;
        },
        deliver);
    job.cancel();
    job.start([] { return 2; }, deliver);
    ASSERT_TRUE(QTest::qWaitFor([&] { return !job.isRunning(); }, 60'000));
    EXPECT_THAT(delivered, ElementsAre(2));
}

TEST_F(Import, ARerunUpdatesTheModelThatItsHeadingNamesAndNoOther) {
    paste("fold,Random forest,Gradient boosting,SVM\n1,0.81,0.79,0.70\n2,0.79,0.78,0.72");
    for (const QString rerun :
         {"=== Gradient boosting ===\nFold 1: 0.5\nFold 2: 0.6",
          "## gradient boosting\nFold 1: score=0.5\nFold 2: score=0.6", "=== Gradient boosting ===\n[0.5, 0.6]",
          "=== Gradient boosting ===\nfold,score\n1,0.5\n2,0.6"}) {
        answerNextDialog("Update Gradient boosting");
        paste(rerun);
        EXPECT_THAT(columnOfModel(0), ElementsAre(0.81, 0.79));
        EXPECT_THAT(columnOfModel(1), ElementsAre(0.5, 0.6)) << rerun.toStdString();
        window.document().history().undo();
    }

    onNextDialog([](QDialog& dialog) {
        EXPECT_THAT(static_cast<QMessageBox&>(dialog).text().toStdString(), Not(HasSubstr("Updating")));
        dialog.reject();
    });
    paste("=== Lasso ===\nFold 1: score=0.5\nFold 2: score=0.6");
}

TEST_F(Import, TheWorkedExampleIsReadAsAGermanSpreadsheetSavesIt) {
    paste(contentsOf(NCV_FIXTURES "/cases/misread/worked-example-with-decimal-commas.csv"));
    EXPECT_EQ(label("Mean"), "0.8506");
}

TEST_F(Import, AnUpdateNamesTheMetricsThatItLosesAndShowsOneThatArrived) {
    paste("model,fold,accuracy,auc\nA,1,0.5,0.6\nA,2,0.6,0.7\nB,1,0.7,0.8\nB,2,0.8,0.9");
    onNextDialog([](QDialog& dialog) {
        EXPECT_THAT(static_cast<QMessageBox&>(dialog).text().toStdString(), HasSubstr("lack Accuracy"));
        click(dialog, "Update A");
    });
    paste("model,fold,auc\nA,1,0.65\nA,2,0.75");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.65", "0.75"));
    EXPECT_THAT(banner(), HasSubstr("Updated 1 model"));
}

TEST_F(Import, AModelKeepsItsColourWhenAnotherIsRemoved) {
    paste("model,fold,auc\nA,1,0.5\nA,2,0.6\nB,1,0.7\nB,2,0.8\nC,1,0.7\nC,2,0.9");
    const ModelMark ofA = markOfModel(study(), 0);
    const ModelMark ofC = markOfModel(study(), 2);
    chooseFromMenu("Remove model");
    EXPECT_EQ(markOfModel(study(), 1), ofC);
    chooseFromMenu("Add model");
    EXPECT_EQ(markOfModel(study(), 2), ofA);
    EXPECT_TRUE(field("No scores yet").isVisible());
}

} // namespace
} // namespace ncv::test
