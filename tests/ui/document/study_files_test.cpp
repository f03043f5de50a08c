#include "core/base/place.h"
#include "core/study/file/study_file.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/common/files.h"
#include "ui/document/preferences.h"
#include "ui/document/recovery.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QByteArray>
#include <QDialog>
#include <QDir>
#include <QFile>
#include <QMenuBar>
#include <QProcess>
#include <QStandardPaths>
#include <QString>
#include <QTest>
#include <QWidget>
#include <gmock/gmock.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace ncv::test {
namespace {

using StudyFiles = Window;

TEST_F(StudyFiles, SaveAndOpenKeepEverythingAndTrackTheModifiedMark) {
    type("0.8\n0.9x\n");
    EXPECT_TRUE(window.isWindowModified());
    const Study typed = study();
    chooseInNextDialog(folder.filePath("mine"));
    chooseFromMenu("Save");
    EXPECT_FALSE(window.isWindowModified());
    chooseFromMenu("New");
    emit window.menuBar()->actions().front()->menu()->aboutToShow();
    chooseFromMenu("1  " + folder.filePath("mine.ncv"));
    EXPECT_EQ(study(), typed);
    EXPECT_THAT(window.windowTitle().toStdString(), HasSubstr("mine.ncv"));
}

TEST_F(StudyFiles, AStudyWithoutAFileIsNamedAfterItsTitle) {
    Study titled = study();
    titled.settings.title = "../Größe: SVM/RF v1.2";
    window.document().reset(titled, {});
    EXPECT_EQ(window.document().fileStem(), "Größe-SVM-RF-v1-2");
}

TEST_F(StudyFiles, ClosingAsksAndStaysOpenUnlessTheWorkIsSafe) {
    type("0.8");
    window.resize(window.width(), 555);
    answerNextDialog("Cancel");
    EXPECT_FALSE(window.close());
    answerNextDialog("Don’t save");
    EXPECT_TRUE(window.close());
    EXPECT_EQ(ui::MainWindow().height(), 555);
}

TEST_F(StudyFiles, AFailedSaveIsReportedAndKeepsTheMark) {
    ASSERT_TRUE(QDir(folder.path()).mkdir("gone"));
    window.open({write("gone/a.ncv", QByteArray::fromStdString(toStudyFile(blankStudy())))});
    ASSERT_TRUE(QDir(folder.filePath("gone")).removeRecursively());
    type("0.8\n");
    chooseFromMenu("Save");
    EXPECT_THAT(banner(), HasSubstr("was not written"));
    EXPECT_TRUE(window.isWindowModified());
}

// Not even root may create a file in /proc.
TEST_F(StudyFiles, AFolderThatCannotBeWrittenToBringsAdviceOnPermission) {
    const auto refusal = ui::writeAtomically("/proc/study.ncv", "{}");
    ASSERT_TRUE(refusal);
    EXPECT_THAT(refusal->message(), testing::AllOf(HasSubstr("permission"), Not(HasSubstr("space"))));
}

TEST_F(StudyFiles, AFileChangedElsewhereIsNotOverwrittenUnasked) {
    const QString path = write("a.ncv", QByteArray::fromStdString(toStudyFile(blankStudy())));
    window.open({path});
    type("0.8\n");
    write("a.ncv", "theirs");
    answerNextDialog("Cancel");
    chooseFromMenu("Save");
    EXPECT_EQ(contentsOf(path), "theirs");
    answerNextDialog("Overwrite");
    chooseFromMenu("Save");
    EXPECT_EQ(*fromStudyFile(contentsOf(path).toStdString()), study());
}

TEST_F(StudyFiles, ADamagedFileIsRefusedAndLeftAlone) {
    const QString path = write("a.ncv", "{\"format\": \"ncv-study\", \"ver");
    window.open({path});
    EXPECT_THAT(banner(), HasSubstr("damaged or cut short"));
    EXPECT_TRUE(window.document().identity().path.isEmpty());
}

TEST_F(StudyFiles, TheCommandLineWritesTheWindowsReport) {
    chooseFromMenu("Diabetes");
    chooseInNextDialog(folder.filePath("a.ncv"));
    answerNextDialog("Save with predictions");
    chooseFromMenu("Save");
    chooseInNextDialog(folder.filePath("a.md"));
    chooseFromMenu("Export Markdown");
    const QByteArray ofWindow = contentsOf(folder.filePath("a.md"));
    ASSERT_TRUE(QDir(folder.path()).mkdir("again"));
    outputOf(NCV_PROGRAM, {"report", folder.filePath("a.ncv"), "-o", folder.filePath("again/a.md")});
    EXPECT_THAT(ofWindow.toStdString(), HasSubstr("!["));
    EXPECT_EQ(contentsOf(folder.filePath("again/a.md")), ofWindow);
}

TEST_F(StudyFiles, WorkLeftByTheReleaseOfFormatOneIsOfferedBack) {
    const QDir recovery(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    ASSERT_TRUE(recovery.mkpath("."));
    ASSERT_TRUE(QFile::copy(NCV_FIXTURES "/released-1/recovery.unsaved", recovery.filePath("old.unsaved")));
    answerNextDialog("Recover");
    window.offerRecovery();
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.842", "0.857", "0.851", "0.839", "0.864"));
    EXPECT_EQ(window.document().identity().name, "worked-example.csv");
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(StudyFiles, WorkOfTwoKilledProgramsIsOfferedBackButNotWhileTheyLive) {
    const QDir recovery(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
    std::array<QProcess, 2> programs;
    programs[0].start(NCV_PROGRAM, {write("first.csv", "fold,outer\n1,0.1\n2,0.2\n")});
    programs[1].start(NCV_PROGRAM, {write("second.csv", "fold,outer\n1,0.3\n2,0.4\n")});
    ASSERT_TRUE(QTest::qWaitFor([&] { return QDir(recovery.path()).entryList({"*.unsaved"}).size() == 2; }, 120'000));
    EXPECT_TRUE(ui::RecoveryFile::findAll().empty());
    for (QProcess& program : programs) {
        program.kill();
        program.waitForFinished();
    }
    answerNextDialog("Recover");
    answerNextDialog("Recover");
    window.offerRecovery();
    std::vector<std::string> recovered;
    std::unique_ptr<QWidget> second;
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* other = qobject_cast<ui::MainWindow*>(widget)) {
            EXPECT_TRUE(other->isWindowModified());
            recovered.push_back(other->document().identity().name.toStdString() + " " +
                                other->document().series().rows[1].outer.text());
            if (other != &window) {
                second.reset(other);
            }
        }
    }
    EXPECT_THAT(recovered, testing::UnorderedElementsAre("first.csv 0.2", "second.csv 0.4"));
    EXPECT_TRUE(ui::RecoveryFile::findAll().empty());
}

} // namespace
} // namespace ncv::test
