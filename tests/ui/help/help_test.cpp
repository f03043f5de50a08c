#include "tests/ui/window_fixture.h"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QString>
#include <QTest>
#include <QTextBrowser>
#include <QUrl>
#include <Qt>
#include <gmock/gmock.h>

#include <string>

namespace ncv::test {
namespace {

using Help = Window;

std::string wordsIn(const QDialog& dialog) {
    QString words;
    for (const QLabel* label : dialog.findChildren<QLabel*>()) {
        words += label->text() + "\n";
    }
    return words.toStdString();
}

TEST_F(Help, ThePrimerSaysWhichIntervalToPublish) {
    onNextDialog([](QDialog& dialog) {
        EXPECT_THAT(wordsIn(dialog), HasSubstr("Publish the interval beside the estimate"));
        dialog.reject();
    });
    chooseFromMenu("How nested CV works");
}

TEST_F(Help, ASnippetGoesToTheClipboard) {
    onNextDialog([](QDialog& dialog) {
        click(dialog, "Copy");
        dialog.reject();
    });
    chooseFromMenu("Get scores");
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), HasSubstr("GridSearchCV"));
}

// 5 outer folds x 2 repeats x (3 inner folds x 10 candidates + 1) = 310.
TEST_F(Help, ThePlanCountsTheFits) {
    chooseFromMenu("Worked example");
    onNextDialog([this](QDialog& dialog) {
        field<QSpinBox>("Repeats", &dialog).setValue(2);
        EXPECT_THAT(wordsIn(dialog), HasSubstr("310 model fits"));
        dialog.reject();
    });
    chooseFromMenu("Count the fits");
}

TEST_F(Help, TheManualIsSearchedAcrossItsPages) {
    chooseFromMenu("Manual");
    auto& search = field<QLineEdit>("Search the manual");
    auto& page = field<QTextBrowser>("Manual");
    QTest::keyClicks(&search, "grubbs");
    EXPECT_THAT(field<QListWidget>("Pages of the manual").currentItem()->text().toStdString(),
                testing::StartsWith("Statistics ("));
    EXPECT_EQ(page.textCursor().selectedText(), "Grubbs");

    search.setText("the");
    const int first = page.textCursor().position();
    QTest::keyClick(&search, Qt::Key_Return);
    EXPECT_GT(page.textCursor().position(), first);

    search.setText("xyzzy");
    EXPECT_EQ(label("found"), "No page has this.");
}

TEST_F(Help, TheWelcomeOpensExamplesAndRecentStudies) {
    click(window, "Worked example");
    EXPECT_EQ(label("Mean"), "0.8506");
    chooseInNextDialog(folder.filePath("kidney.ncv"));
    chooseFromMenu("Save");

    chooseFromMenu("New");
    click(window, "kidney");
    EXPECT_EQ(label("Mean"), "0.8506");
}

TEST_F(Help, TheManualsLinksLeadToItsPages) {
    chooseFromMenu("Manual");
    auto& page = field<QTextBrowser>("Manual");
    EXPECT_THAT(page.toPlainText().toStdString(), HasSubstr("From fold scores"));
    emit page.anchorClicked(QUrl("command-line.md#json-report"));
    EXPECT_EQ(field<QListWidget>("Pages of the manual").currentItem()->text(), "The command line");
    EXPECT_THAT(page.toPlainText().toStdString(), HasSubstr("--chart-model"));
}

} // namespace
} // namespace ncv::test
