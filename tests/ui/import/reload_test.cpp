#include "core/study/edits/model_editing.h"
#include "tests/ui/window_fixture.h"

#include <QTest>
#include <gmock/gmock.h>

namespace ncv::test {
namespace {

using Reloading = Window;

TEST_F(Reloading, AFileThatChangesIsOfferedWithWhatMovedAndIsOneUndoStep) {
    const QByteArray svm = "model,fold,outer_auc\nSVM,1,0.80\nSVM,2,0.82\nSVM,3,0.84\n";
    window.open({write("scores.csv", svm + "Trees,1,0.90\nTrees,2,0.91\nTrees,3,0.95\n")});
    settle();
    window.document().restructure("Title", [](Study& study) { study.settings.title = "Mine"; }, {});
    const Study before = study();

    write("scores.csv", svm + "Trees,1,0.86\nTrees,2,0.87\nTrees,3,0.91\n");
    ASSERT_TRUE(QTest::qWaitFor([&] { return banner().find("has changed") != std::string::npos; }, 20'000));
    EXPECT_THAT(banner(), testing::ContainsRegex("Trees moves from 0.920* to 0.880*\\."));
    EXPECT_EQ(study(), before);
    chooseInNextDialog(folder.filePath("mine"));
    chooseFromMenu("Save"); // The offer still holds.

    click(window, "Reload");
    settle();
    EXPECT_EQ(study().settings.title, "Mine");
    EXPECT_EQ(study().models.at(1).series.at(0).rows.at(0).outer, Cell(0.86));
    chooseFromMenu("Undo");
    EXPECT_EQ(study(), before);
    EXPECT_TRUE(QTest::qWaitFor([&] { return banner().find("has changed") != std::string::npos; }, 20'000));
}

TEST_F(Reloading, ARenamedModelIsStillItsFilesAndOneThatLeftTheFileCanBeRemoved) {
    window.open({write("scores.csv", "model,fold,outer_auc\nSVM,1,0.80\nSVM,2,0.82\nrf,1,0.90\nrf,2,0.91\n")});
    settle();
    window.document().restructure("Rename", [](Study& study) { renameModel(study, 1, "Forest"); }, {});

    write("scores.csv", "model,fold,outer_auc\nrf,1,0.86\nrf,2,0.87\n");
    ASSERT_TRUE(QTest::qWaitFor([&] { return banner().find("SVM is no longer") != std::string::npos; }, 20'000));
    click(window, "Reload and remove this model");
    settle();

    ASSERT_EQ(study().models.size(), 1U);
    EXPECT_EQ(study().models[0].name, "Forest");
    EXPECT_EQ(study().models[0].series.at(0).rows.at(0).outer, Cell(0.86));
    EXPECT_EQ(study().reading.scores, 2U);
}

TEST_F(Reloading, ExportingOldScoresAsksFirstAndTheMenuOffersTheNewOnes) {
    window.open({write("scores.csv", "fold,outer_auc\n1,0.80\n2,0.82\n")});
    settle();
    write("scores.csv", "fold,outer_auc\n1,0.70\n2,0.72\n");
    answerNextDialog("Cancel");
    chooseFromMenu("Export PDF");
    chooseFromMenu("Reload");
    EXPECT_TRUE(QTest::qWaitFor([&] { return banner().find("moves from") != std::string::npos; }, 20'000));
}

TEST_F(Reloading, PredictionsJoinTheScoresOfTheirModelUnasked) {
    window.open({write("folds.csv", "fold,train_accuracy,outer_accuracy\n1,0.9,0.75\n2,0.8,0.5\n")});
    settle();
    window.open({write("rows.csv", "fold,y_true,y_pred\n1,a,a\n1,b,b\n1,a,a\n1,b,a\n2,a,b\n2,b,b\n2,a,a\n2,b,a\n")});
    settle();
    ASSERT_EQ(study().models.size(), 1U);
    EXPECT_TRUE(study().models[0].predictions);
    EXPECT_THAT(column(Field::Train), ElementsAre("0.9", "0.8"));
}

} // namespace
} // namespace ncv::test
