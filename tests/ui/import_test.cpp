#include "core/base/place.h"
#include "core/study/metrics/metric.h"
#include "core/study/reading.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/common/job.h"

#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QLabel>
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

using Import = Window;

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

TEST_F(Import, ARefusalLeavesTheStudyAloneAndOffersToMarkTheCell) {
    paste("fold,outer\n1,0.8\n2,oops");
    EXPECT_THAT(banner(), HasSubstr("Line 3, column 2 (outer): \"oops\" is not a number"));
    EXPECT_EQ(study(), blankStudy());
    click(window, "Load and mark");
    settle();
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.8", "oops"));
}

TEST_F(Import, OneClickTurnsUnknownColumnsIntoMetrics) {
    paste("fold,alpha7,beta9\n1,0.1,0.2\n2,0.3,0.4");
    EXPECT_EQ(study().models.size(), 2U);
    click(window, "They are metrics");
    settle();
    EXPECT_EQ(study().models.size(), 1U);
    EXPECT_EQ(study().metrics.size(), 2U);
}

TEST_F(Import, ADoubtOpensThePreviewWhereARoleSettlesIt) {
    onNextDialog([this](QDialog& dialog) {
        settle();
        EXPECT_THAT(dialog.findChild<QLabel*>("trouble")->text().toStdString(), HasSubstr("Which is it?"));
        auto& role = field<QComboBox>("Role of test_auc", &dialog);
        QTest::keyClicks(&role, "Inner");
        settle();
        click(dialog, "Import");
    });
    paste("fold,test_auc,outer_auc\n1,0.1,0.2\n2,0.3,0.4");
    EXPECT_THAT(column(Field::Inner), ElementsAre("0.1", "0.3"));
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.2", "0.4"));
}

TEST_F(Import, AQuestionMarksItsPlaceAndOffersItsAnswersAsButtons) {
    onNextDialog([this](QDialog& dialog) {
        settle();
        const auto& preview = field<QTableWidget>("Preview", &dialog);
        EXPECT_TRUE(preview.item(1, 1)->data(Qt::AccessibleDescriptionRole).isValid());
        EXPECT_FALSE(preview.item(1, 0)->data(Qt::AccessibleDescriptionRole).isValid());
        EXPECT_FALSE(dialog.findChild<QDialogButtonBox*>()->buttons().front()->isEnabled());
        click(dialog, "The comma groups thousands");
        settle();
        EXPECT_FALSE(dialog.findChild<QLabel*>("trouble")->isVisible());
        click(dialog, "Import");
    });
    paste("fold\trmse\n1\t1,763\n2\t1,801");

    EXPECT_THAT(column(Field::Outer), ElementsAre("1763", "1801"));
}

TEST_F(Import, TheReviewReadsAgainInAnotherEncoding) {
    window.open({write("polish.csv", "site,auc\n\xA3\xF3"
                                     "d\x9F,0.8\nKrak\xF3w,0.9\n")});
    settle();
    onNextDialog([this](QDialog& dialog) {
        settle();
        auto& encoding = field<QComboBox>("Encoding", &dialog);
        EXPECT_EQ(encoding.currentText(), "Detected: Windows-1252");
        encoding.setCurrentText("Windows-1250");
        emit encoding.activated(encoding.currentIndex());
        settle();
        click(dialog, "Import");
    });
    click(window, "Review");
    settle();

    EXPECT_THAT(column(Field::Fold), ElementsAre("Łódź", "Kraków"));
    EXPECT_THAT(study().reading.sources, ElementsAre(SourceRecord{"polish.csv", "Windows-1250"}));
    EXPECT_EQ(window.document().history().count(), 1);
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

TEST_F(Import, TheSheetsOfAWorkbookCanBeOneModelEach) {
    onNextDialog([this](QDialog& dialog) {
        settle();
        QTest::keyClicks(&field<QComboBox>("Sheet", &dialog), "All");
        settle();
        click(dialog, "Import");
    });
    window.open({NCV_FIXTURES "/sheet-per-model.xlsx"});
    settle();
    ASSERT_EQ(study().models.size(), 2U);
    EXPECT_EQ(study().models[0].name, "SVM C=0.1");
    EXPECT_EQ(study().models[1].series[0].rows[1].outer, 0.72);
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
        [](const std::stop_token& stop) {
            while (!stop.stop_requested()) {
                std::this_thread::yield();
            }
            return 1;
        },
        deliver);
    job.cancel();
    job.start([](const std::stop_token&) { return 2; }, deliver);
    ASSERT_TRUE(QTest::qWaitFor([&] { return !job.isRunning(); }, 60'000));
    EXPECT_THAT(delivered, ElementsAre(2));
}

} // namespace
} // namespace ncv::test
