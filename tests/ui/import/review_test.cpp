#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/study/reading.h"
#include "core/study/study.h"
#include "tests/ui/window_fixture.h"
#include "ui/common/buttons.h"
#include "ui/document/preferences.h"
#include "ui/import/review/question_panel.h"
#include "ui/import/review/review_page.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QByteArray>
#include <QCheckBox>
#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>
#include <QList>
#include <QMouseEvent>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QString>
#include <QTableWidget>
#include <QTest>
#include <QTextCursor>
#include <Qt>
#include <gmock/gmock.h>

#include <algorithm>
#include <string>

namespace ncv::test {
namespace {

class Review : public Window {
protected:
    bool isOpen() {
        const auto* page = window.findChild<ui::ReviewPage*>();
        return page != nullptr && page->isVisible();
    }

    QTableWidget& source() { return field<QTableWidget>("Source table"); }

    void take(const QString& button) {
        click(window, button);
        settle();
        settle(); // A remedy's button starts its work from the event loop.
    }

    void set(const QString& box, const QString& item) {
        choose(field<QComboBox>(box), item);
        settle();
    }

    QPlainTextEdit& text() { return field<QPlainTextEdit>("Source text"); }

    QPoint pointOf(const QString& part) {
        QTextCursor cursor = text().document()->find(part);
        cursor.setPosition(cursor.selectionStart() + 1);
        return text().cursorRect(cursor).center() + QPoint(1, 0);
    }

    void clickOn(const QString& part) {
        QTest::mouseClick(text().viewport(), Qt::LeftButton, {}, pointOf(part));
        settle();
    }

    void pressEnter() {
        QTest::keyClick(&text(), Qt::Key_Return);
        settle();
    }

    bool canImport() {
        const QList<QPushButton*> buttons = window.findChild<ui::ReviewPage*>()->findChildren<QPushButton*>();
        return std::ranges::any_of(buttons, [](const QPushButton* button) {
            return button->text().startsWith("&Import") && button->isEnabled();
        });
    }
};

TEST_F(Review, OpensUnaskedOnlyForAQuestionOrABadCell) {
    paste("fold,outer\n1,0.8\n2,0.9");
    EXPECT_FALSE(isOpen());
    take("Review");
    EXPECT_TRUE(isOpen());
    EXPECT_EQ(label("left out"), "Read 2 scores, and left none out.");

    // The study is out of reach meanwhile.
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_TRUE(hasData(study()));
    take("Cancel");
    EXPECT_FALSE(isOpen());
}

TEST_F(Review, EachAnswerShowsItsFigureAndNoneIsPickedBeforehand) {
    paste("fold\trmse\n1\t1,763\n2\t1,801");
    EXPECT_EQ(study(), blankStudy());
    const QList<ui::CardButton*> answers = window.findChild<ui::QuestionPanel*>()->findChildren<ui::CardButton*>();
    ASSERT_EQ(answers.size(), 2);
    EXPECT_TRUE(std::ranges::none_of(answers, &QAbstractButton::isChecked));
    EXPECT_THAT((answers[0]->accessibleDescription() + answers[1]->accessibleDescription()).toStdString(),
                testing::AllOf(HasSubstr("RMSE 1.782 "), HasSubstr("RMSE 1,782")));
    EXPECT_TRUE(source().item(0, 1)->data(Qt::AccessibleDescriptionRole).isValid());
    EXPECT_FALSE(source().item(0, 0)->data(Qt::AccessibleDescriptionRole).isValid());

    take("The comma groups thousands");
    take("Import 2 scores");
    EXPECT_THAT(column(Field::Outer), ElementsAre("1763", "1801"));
}

TEST_F(Review, ARoleSettlesADoubt) {
    paste("fold,test_auc,outer_auc\n1,0.1,0.2\n2,0.3,0.4");
    EXPECT_EQ(label("asking"), "Which column holds the outer score?");
    set("Role of test_auc", "Inner");
    take("Import");
    EXPECT_THAT(column(Field::Inner), ElementsAre("0.1", "0.3"));
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.2", "0.4"));
}

TEST_F(Review, QuestionsComeOneAtATime) {
    paste("fold\ttest_rmse\touter_rmse\n1\t1,763\t1,702\n2\t1,801\t1,755");
    const std::string first = label("trouble");
    window.findChild<ui::QuestionPanel*>()->findChild<ui::CardButton*>()->click();
    settle();
    EXPECT_EQ(label("trouble"), first);
    take("Next question");
    EXPECT_NE(label("trouble"), first);
}

TEST_F(Review, ABadCellIsMarkedAndCorrectedWhereItStands) {
    const QByteArray bytes = "fold,train,outer\n1,0.9,0.8\n2,0.92.3,0.7\n3,0.95,oops\n";
    window.open({write("cv.csv", bytes)});
    settle();
    settle();
    EXPECT_THAT(label("bad cell"), HasSubstr("Line 3, column 2 (train): \"0.92.3\" is not a number"));
    EXPECT_THAT(label("facts"), HasSubstr("2 cells to correct"));
    EXPECT_FALSE(canImport());
    EXPECT_EQ(study(), blankStudy());

    source().setFocus();
    source().setCurrentCell(2, 1);
    type("0.923\n");
    settle();
    take("Leave empty");
    take("Import 5 scores");
    EXPECT_THAT(column(Field::Train), ElementsAre("0.9", "0.923", "0.95"));
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.8", "0.7", ""));
    EXPECT_THAT(study().reading.notes,
                testing::Contains(testing::Field(&Diagnostic::sentence, HasSubstr("corrected to \"0.923\""))));
    EXPECT_EQ(contentsOf(folder.filePath("cv.csv")), bytes);
}

TEST_F(Review, ABadCellCanBeLoadedAsItIs) {
    paste("fold,outer\n1,0.8\n2,oops");
    take("Load and mark");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.8", "oops"));
}

TEST_F(Review, AnInnerScoreStaysWithTheMetricThatItIsGivenTo) {
    paste("fold,auc,accuracy,best_inner_score\n1,0.81,0.71,0.75\n2,0.83,0.72,0.76");
    take("Review");
    for (const QString metric : {"AUC", "Accuracy"}) {
        set("The tuned metric", metric);
        EXPECT_EQ(field<QComboBox>("The tuned metric").currentText(), metric);
        EXPECT_EQ(field<QComboBox>("Role of best_inner_score").currentText(), "Inner best");
    }
    take("Import");
    EXPECT_TRUE(study().models[0].series[0].rows[0].inner.isEmpty());
    EXPECT_EQ(study().models[0].series[1].rows[0].inner, 0.75);
}

TEST_F(Review, ALogIsShownAsTextWithTheReasonForWhatIsLeftOut) {
    paste("Epoch 1/2 - loss: 0.61\nEpoch 2/2 - loss: 0.42\nFold 1 accuracy: 0.81\nEpoch 1/2 - loss: 0.63\nEpoch 2/2 - "
          "loss: 0.41\nFold 2 accuracy: 0.84\n");
    click(window, "Passed: ");
    click(window, "Note: Read 2 scores");
    take("Review the reading");
    EXPECT_TRUE(text().isVisible());
    EXPECT_THAT(text().toPlainText().toStdString(),
                HasSubstr("Epoch 2/2 - loss: 0.42   — left out: progress of training"));
    EXPECT_EQ(text().document()->find("0.81").charFormat().toolTip(), "Read");
}

TEST_F(Review, AGuessIsShownWithItsDoubtAndEnterTakesIt) {
    paste("Fold 1: auc=0.81\nFold 2: auc=0.85\nHold-out auc=0.795\n");
    EXPECT_THAT(label("doubts"), HasSubstr("Line 3: 0.795 looks like a score"));
    EXPECT_THAT(text().toPlainText().toStdString(), HasSubstr("0.795   — in doubt"));
    EXPECT_EQ(label("command"), "ncv report - --accept");
    EXPECT_EQ(study(), blankStudy());

    pressEnter();
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.81", "0.85"));
    EXPECT_EQ(study().reading.notes.back().code, "guess_accepted");
}

constexpr const char* runs = "== run tree ==\npart 1 q 0.81 r 0.5\npart 2 q 0.82 r 0.4\n== run net ==\npart 1 q 0.71 r "
                             "0.3\npart 2 q 0.72 r 0.2\n";

TEST_F(Review, TwoClicksReadALogAndAreOfferedForTheNextLikeIt) {
    paste(runs);
    clickOn("0.82");
    EXPECT_THAT(label("will be read"), HasSubstr("Click the name of a model"));
    clickOn("tree");
    EXPECT_EQ(label("command"), "ncv report - --pattern 'part {fold} q {outer:q} {}' --pattern '== run {model} =='");
    take("Import 4 scores");
    ASSERT_EQ(study().models.size(), 2U);
    EXPECT_EQ(study().models[1].name, "net");
    EXPECT_EQ(study().models[1].series[0].rows[1].outer, 0.72);

    window.document().history().setIndex(0);
    paste(QString(runs).replace("0.8", "0.6"));
    EXPECT_THAT(label("doubts"), HasSubstr("remembered"));
    window.findChild<ui::PatternList*>()->findChild<QCheckBox*>()->setChecked(false);
    pressEnter();
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.61", "0.62"));
    EXPECT_TRUE(ui::rememberedPatterns().empty());
}

TEST_F(Review, TheKeyboardPointsTooAndTheCardChangesTheRole) {
    paste(runs);
    for (const char* part : {"0.81", "0.5"}) {
        QTextCursor cursor = text().document()->find(part);
        cursor.setPosition(cursor.selectionStart());
        text().setTextCursor(cursor);
        QTest::keyClick(&text(), Qt::Key_Space);
        settle();
    }
    set("This is", "Not read");
    EXPECT_EQ(field<QLineEdit>("Pattern 1").text(), "part {fold} q {outer:q} {}");
}

TEST_F(Review, DraggingOverLineNumbersLimitsTheLines) {
    paste(runs);
    auto* gutter = window.findChild<ui::LineGutter*>();
    const QPoint end(1, pointOf("0.72").y());
    QTest::mousePress(gutter, Qt::LeftButton, {}, {1, pointOf("net").y()});
    QMouseEvent move(QEvent::MouseMove, end, gutter->mapToGlobal(end), Qt::NoButton, Qt::LeftButton, {});
    QCoreApplication::sendEvent(gutter, &move);
    QTest::mouseRelease(gutter, Qt::LeftButton, {}, end);
    settle();
    EXPECT_EQ(field<QLineEdit>("Lines").text(), "4-6");
    clickOn("0.71");
    window.findChild<ui::PatternList*>()->findChild<QCheckBox*>()->setChecked(false);
    take("Import 2 scores");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.71", "0.72"));
}

TEST_F(Review, ARefusalForWantOfScoresOffersPointing) {
    paste("Fold 1 größe (mean, 0.91) of 3\nFold 1 größe (mean, 0.92) of 3\nFold 2 größe (mean, 0.93) of 3\nFold 1 "
          "größe (mean, 0.94) of 3\n");
    take("Point at the scores");
    field<QLineEdit>("Lines").setFocus();
    type("2-3\n");
    settle();
    clickOn("0.92");
    window.findChild<ui::PatternList*>()->findChild<QCheckBox*>()->setChecked(false);
    take("Import 2 scores");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.92", "0.93"));
}

TEST_F(Review, UndoTakesBackAClick) {
    paste("Fold 1: auc=0.81 q=0.5\nFold 2: auc=0.84 q=0.6\nHold-out auc=0.795\n");
    clickOn("0.81");
    clickOn("0.5");
    QTest::keySequence(window.findChild<ui::SourceText*>(), QKeySequence::Undo);
    settle();
    EXPECT_EQ(field<QLineEdit>("Pattern 1").text(), "Fold {fold}: auc={outer:auc} {}");
}

TEST_F(Review, ReadsAgainInAnotherEncoding) {
    window.open({write("polish.csv", "site,auc\n\xA3\xF3"
                                     "d\x9F,0.8\nKrak\xF3w,0.9\n")});
    settle();
    take("Review");
    EXPECT_EQ(field<QComboBox>("Encoding").currentText(), "Detected: Windows-1252");
    set("Encoding", "Windows-1250");
    take("Import");
    EXPECT_THAT(column(Field::Fold), ElementsAre("Łódź", "Kraków"));
    EXPECT_THAT(study().reading.sources, ElementsAre(SourceRecord{"polish.csv", "Windows-1250"}));
    EXPECT_EQ(window.document().history().count(), 1);
}

TEST_F(Review, TheSheetsOfAWorkbookCanBeOneModelEach) {
    window.open({NCV_FIXTURES "/sheet-per-model.xlsx"});
    settle();
    set("Sheet", "All together");
    take("Import");
    ASSERT_EQ(study().models.size(), 2U);
    EXPECT_EQ(study().models[0].name, "SVM C=0.1");
    EXPECT_EQ(study().models[1].series[0].rows[1].outer, 0.72);
}

TEST_F(Review, EscapeClosesAnOpenListBeforeTheReview) {
    paste("fold,outer\n1,0.8\n2,O.9");
    auto& mark = field<QComboBox>("Decimal mark");
    mark.setFocus();
    mark.showPopup();
    QTest::keyClick(mark.view(), Qt::Key_Escape);
    settle();
    ASSERT_TRUE(isOpen());
    QTest::keyClick(&mark, Qt::Key_Escape);
    settle();
    EXPECT_FALSE(isOpen());
}

} // namespace

} // namespace ncv::test
