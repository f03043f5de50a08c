#include "core/base/place.h"
#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "tests/ui/window_fixture.h"
#include "ui/data_sets/means_grid.h"
#include "ui/render/render.h"

#include <QAbstractItemModel>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QString>
#include <QTabBar>
#include <QTableView>
#include <QTest>

#include <string>
#include <vector>

namespace ncv::test {
namespace {

class DataSets : public Window {
protected:
    void openMeans() {
        window.open({write("means.csv", "dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n")});
        settle();
    }

    void nameInNextDialog(const QString& name) {
        onNextDialog([name](QDialog& dialog) {
            dialog.findChild<QLineEdit*>()->setText(name);
            dialog.accept();
        });
    }

    std::vector<std::string> listed() {
        std::vector<std::string> names;
        const auto& box = field<QComboBox>("Data set");
        for (int index = 0; index < box.count(); ++index) {
            names.push_back(box.itemText(index).toStdString());
        }
        return names;
    }
};

TEST_F(DataSets, OpenOnTheVerdictAndFollowATypedMean) {
    openMeans();
    EXPECT_THAT(listed(), ElementsAre("All", "iris", "wine", "glass"));
    EXPECT_THAT(label("verdict"), HasSubstr("rf ranks best over 3 data sets"));

    auto& grid = field<ui::MeansGrid>("Means by data set");
    grid.setFocus();
    grid.setCurrentIndex(grid.model()->index(1, 1));
    type("0.9\n");
    settle();
    EXPECT_THAT(label("verdict"), HasSubstr("svm ranks best"));

    type("x\n");
    settle();
    EXPECT_THAT(label("verdict"), HasSubstr("needs correcting"));
}

TEST_F(DataSets, AreAddedRenamedAndRemovedWithUndo) {
    window.document().reset(
        orRefuse(importStudy(std::vector<Source>{{"a", "fold,svm,rf\n1,0.9,0.8\n2,0.7,0.75\n"}})).study, {});
    const Study start = study();

    nameInNextDialog("wine");
    chooseFromMenu("Add data set…");
    EXPECT_THAT(listed(), ElementsAre("All", "Data set 1", "wine"));
    EXPECT_EQ(field<QTabBar>("Models").count(), 2);

    // The pasted models fill those that wait for their scores.
    table().setFocus();
    paste("fold,svm,rf\n1,0.6,0.5\n2,0.7,0.55\n");
    settle();
    EXPECT_EQ(study().models.size(), 4);
    nameInNextDialog("glass");
    chooseFromMenu("Rename data set…");
    choose(field<QComboBox>("Data set"), "All");
    EXPECT_THAT(label("verdict"), HasSubstr("svm ranks best over 2 data sets"));

    choose(field<QComboBox>("Data set"), "glass");
    EXPECT_THAT(column(Field::Outer), ElementsAre("0.6", "0.7"));
    chooseFromMenu("Remove data set");
    EXPECT_THAT(listed(), ElementsAre("Data set 1"));

    window.document().history().setIndex(0);
    EXPECT_EQ(study(), start);
}

TEST_F(DataSets, MeansAreTypedAndPastedAsInASpreadsheet) {
    window.open({write("means.csv", "dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n")});
    settle();
    auto& means = field<QTableView>("Means by data set");
    means.setFocus();
    means.setCurrentIndex(means.model()->index(0, 1));
    QTest::keyClick(&means, Qt::Key_1);
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    settle();
    QGuiApplication::clipboard()->setText("0.5\n");
    QTest::keyClick(&means, Qt::Key_V, Qt::ControlModifier);
    settle();
    EXPECT_EQ(means.model()->index(0, 1).data().toString(), "1");
    EXPECT_EQ(means.model()->index(1, 1).data().toString(), "0.5");
}

TEST_F(DataSets, TypingOnAMeanOfFoldsLeavesTheCursor) {
    window.open(
        {write("folds.csv", "dataset,fold,svm,rf\niris,1,0.5,0.8\niris,2,0.6,0.7\nwine,1,0.9,0.7\nwine,2,0.92,0.8\n")});
    settle();
    choose(field<QComboBox>("Data set"), "All");
    auto& means = field<QTableView>("Means by data set");
    means.setCurrentIndex(means.model()->index(0, 1));
    QTest::keyClicks(&means, "0.9");
    EXPECT_EQ(means.currentIndex().row(), 0);
}

TEST_F(DataSets, AFileOfTheSameModelsCanJoinAsADataSet) {
    window.open({write("first.csv", "fold,svm,rf\n1,0.9,0.8\n2,0.7,0.75\n")});
    settle();
    answerNextDialog("Add as a data set");
    window.open({write("second.csv", "fold,svm,rf\n1,0.6,0.5\n2,0.7,0.55\n")});
    settle();
    EXPECT_THAT(listed(), ElementsAre("All", "Data set 1", "second"));
    EXPECT_THAT(label("verdict"), HasSubstr("over 2 data sets"));
}

TEST_F(DataSets, MeansOfOneOfferTheScriptOfTheirLibrary) {
    window.open({write("means.csv", "learner_id,iters,classif.auc\nsvm,5,0.91\nrf,5,0.82\n")});
    settle();
    onNextDialog([](QDialog& dialog) {
        const auto* tabs = dialog.findChild<QTabBar*>();
        EXPECT_EQ(tabs->tabText(tabs->currentIndex()), "mlr3");
        dialog.reject();
    });
    click(window, "Show a script for mlr3");
    settle();
}

TEST_F(DataSets, GoIntoEveryDocument) {
    openMeans();
    const auto exported = [&](ui::Format format, const QString& name) {
        EXPECT_FALSE(
            ui::exportToFile(study(), window.document().analysis(), {.format = format}, folder.filePath(name)));
        return folder.filePath(name);
    };
    const std::string pdf = pdfText(exported(ui::Format::Pdf, "r.pdf"));
    const std::string word = outputOf("unzip", {"-p", exported(ui::Format::Word, "r.docx"), "word/document.xml"});
    const std::string latex = contentsOf(exported(ui::Format::Latex, "r.tex")).toStdString();
    for (const std::string& text : {pdf, word, latex}) {
        for (const char* part :
             {"rf ranks best", "Critical-difference diagram", "Mean rank", "1.33", "Wins", "Wilcoxon"}) {
            EXPECT_THAT(text, HasSubstr(part));
        }
    }
    EXPECT_THAT(contentsOf(exported(ui::Format::Svg, "r.svg")).toStdString(), HasSubstr("Mean rank (1 is best)"));
}

} // namespace

} // namespace ncv::test
